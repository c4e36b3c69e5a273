package example;

import io.github.spanwright.heuristics.embed.Plan;
import io.github.spanwright.heuristics.embed.Planner;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.cloudsimplus.brokers.DatacenterBrokerSimple;
import org.cloudsimplus.cloudlets.Cloudlet;
import org.cloudsimplus.core.CloudSimPlus;
import org.cloudsimplus.vms.Vm;

/**
 * A CloudSim Plus broker that binds cloudlets to VMs with a Spanwright heuristic, and computes a
 * new plan for each submitted batch. Cloudlets that are already bound keep their VM and are
 * excluded from the plan. The planned times assume space-shared VMs that run one cloudlet at a time
 * at full utilization.
 */
public final class PlanningBroker extends DatacenterBrokerSimple {
  private final String heuristicName;
  private final Map<Vm, Double> busyUntil = new HashMap<>();

  /**
   * Creates a broker that plans with the heuristic {@code heuristicName}, such as {@code
   * sufferage}.
   */
  public PlanningBroker(CloudSimPlus simulation, String heuristicName) {
    super(simulation);
    this.heuristicName = heuristicName;
  }

  /** Returns the latest planned end time of all cloudlets planned so far, in seconds. */
  public double getPlannedEndTime() {
    return busyUntil.values().stream().max(Double::compare).orElse(0.0);
  }

  @Override
  protected void requestDatacentersToCreateWaitingCloudlets() {
    List<Cloudlet> waitingCloudlets = getCloudletWaitingList();
    List<Cloudlet> unboundCloudlets =
        waitingCloudlets.stream().filter(cloudlet -> !cloudlet.isBoundToVm()).toList();
    List<Vm> vms = getVmExecList();
    Plan<Cloudlet, Vm> plan =
        Planner.of(unboundCloudlets, vms, Cloudlet::getLength, Vm::getMips)
            .eligible((cloudlet, vm) -> cloudlet.getPesNumber() <= vm.getPesNumber())
            .now(getSimulation().clock())
            .busyUntil(vm -> busyUntil.getOrDefault(vm, 0.0))
            .allowUnplaced()
            .plan(heuristicName);

    Map<Cloudlet, Double> startTimes = new HashMap<>();
    for (Cloudlet cloudlet : plan.order()) {
      Vm vm = plan.hostOf(cloudlet);
      bindCloudletToVm(cloudlet, vm);
      startTimes.put(cloudlet, plan.startOf(cloudlet));
      busyUntil.put(vm, plan.endOf(cloudlet));
    }
    // A VM runs its cloudlets in submission order.
    waitingCloudlets.sort(
        Comparator.comparingDouble(cloudlet -> startTimes.getOrDefault(cloudlet, 0.0)));
    super.requestDatacentersToCreateWaitingCloudlets();
  }

  /**
   * Returns {@code Vm.NULL} for an unbound cloudlet, so that it waits for an eligible VM. The
   * default implementation would select an arbitrary VM.
   */
  @Override
  protected Vm defaultVmMapper(Cloudlet cloudlet) {
    return cloudlet.isBoundToVm() ? cloudlet.getVm() : Vm.NULL;
  }
}
