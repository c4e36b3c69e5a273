package io.github.spanwright.heuristics.embed;

import static java.lang.Double.POSITIVE_INFINITY;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.spanwright.core.schedule.ScheduleValidator;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Validates plans against the caller's objects. All times are integer seconds. */
class RandomPlannerInputTest {
  private static final double NOW = 1000;

  private record Machine(int id, int rack, int speed, double busyUntil, double until) {}

  private record Job(
      int id,
      int work,
      List<Integer> parents,
      @Nullable Machine pinnedMachine,
      @Nullable Machine runningOn) {}

  private static final class PlannerInput {
    final List<Machine> machines = new ArrayList<>();
    final List<Job> jobs = new ArrayList<>();
    final boolean usesRunTimeTable;
    final boolean hasEligibilityRules;

    PlannerInput(int seed) {
      Random random = new Random(seed * 7919L);
      usesRunTimeTable = seed % 2 == 0;
      hasEligibilityRules = seed % 3 == 0;
      for (int id = random.nextInt(7); id >= 0; id--) {
        double until = seed % 5 < 2 ? NOW + random.nextInt(150) : POSITIVE_INFINITY;
        double busyUntil = NOW + 10 * random.nextInt(2);
        machines.add(new Machine(id, random.nextInt(3), 1 + random.nextInt(2), busyUntil, until));
      }
      for (int id = 0; id < 30; id++) {
        List<Integer> parents =
            random
                .ints(id < 20 ? 0 : 2, 0, id + 1)
                .map(randomValue -> randomValue - 1)
                .boxed()
                .toList();
        Machine randomMachine = machines.get(random.nextInt(machines.size()));
        Machine pinnedMachine = hasEligibilityRules && id % 7 == 3 ? randomMachine : null;
        jobs.add(
            new Job(
                id, 2 * random.nextInt(12), parents, pinnedMachine, id < 2 ? randomMachine : null));
      }
    }

    boolean isEligible(Job job, Machine machine) {
      return !hasEligibilityRules || (job.id() + machine.id()) % 4 > 0;
    }

    double getRunSeconds(Job job, Machine machine) {
      return usesRunTimeTable
          ? job.work() + (job.id() * machine.id()) % 5
          : job.work() / machine.speed();
    }

    List<Job> getParents(Job job) {
      return job.parents().stream().filter(id -> id >= 0).map(jobs::get).toList();
    }

    Planner<Job, Machine> createPlanner() {
      Planner<Job, Machine> planner =
          usesRunTimeTable
              ? Planner.of(jobs, machines, this::getRunSeconds)
              : Planner.of(jobs, machines, Job::work, Machine::speed);
      planner
          .sites(Machine::rack)
          .uplinks(rack -> 1)
          .files(Job::parents, job -> List.of(job.id()), file -> 3, file -> List.of(9));
      return planner
          .now(NOW)
          .eligible(this::isEligible)
          .busyUntil(Machine::busyUntil)
          .availableUntil(Machine::until)
          .pinned(Job::pinnedMachine)
          .running(Job::runningOn, job -> NOW + job.work())
          .allowUnplaced();
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"min-min", "xsufferage", "workqueue", "heft", "locality"})
  void satisfiesAllCallerConstraints(String heuristic) {
    for (int seed = 0; seed < 60; seed++) {
      PlannerInput input = new PlannerInput(seed);
      Plan<Job, Machine> plan = input.createPlanner().plan(heuristic);
      ScheduleValidator.validate(plan.schedule());
      List<Job> reportedJobs = new ArrayList<>(plan.unplaced().keySet());
      for (Machine machine : input.machines) {
        double availableTime = NOW;
        for (Job job : plan.tasksOn(machine)) {
          assertThat(plan.hostOf(job)).isEqualTo(machine);
          if (job.runningOn() == null
              || NOW + job.work() > job.runningOn().until()
              || job.runningOn().until() == NOW) {
            assertValidPlacement(input, plan, job, availableTime);
          }
          availableTime = plan.endOf(job);
          reportedJobs.add(job);
        }
      }
      assertThat(reportedJobs).containsExactlyInAnyOrderElementsOf(input.jobs);
      assertThat(plan.order().stream().limit(3).map(plan::explain))
          .allMatch(
              explanation ->
                  explanation.options().stream()
                      .anyMatch(option -> option.host().equals(explanation.host())));
    }
  }

  private static void assertValidPlacement(
      PlannerInput input, Plan<Job, Machine> plan, Job job, double availableTime) {
    Machine machine = plan.hostOf(job);
    double startTime = plan.startOf(job);
    assertThat(input.isEligible(job, machine)).isTrue();
    assertThat(job.pinnedMachine()).isIn(null, machine);
    assertThat(startTime).isGreaterThanOrEqualTo(Math.max(availableTime, machine.busyUntil()));
    assertThat(plan.endOf(job))
        .isEqualTo(startTime + input.getRunSeconds(job, machine))
        .isLessThanOrEqualTo(machine.until());
    for (Job parent : input.getParents(job)) {
      int transferSeconds = plan.hostOf(parent).rack() == machine.rack() ? 0 : 3;
      assertThat(startTime).isGreaterThanOrEqualTo(plan.endOf(parent) + transferSeconds);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"sufferage", "heft"})
  void greedyChoiceIsEarliestEndingOption(String heuristic) {
    for (int seed = 0; seed < 30; seed++) {
      Plan<Job, Machine> plan = new PlannerInput(seed).createPlanner().plan(heuristic);
      for (Job job : plan.order()) {
        Explanation<Machine> explanation = plan.explain(job);
        assertThat(explanation.reason()).doesNotContain("estimate");
        assertThat(explanation.options().get(0).host()).isEqualTo(plan.hostOf(job));
        assertThat(explanation.options().get(0).end()).isEqualTo(plan.endOf(job));
      }
    }
  }

  @Test
  void minMinMatchesReferenceImplementation() {
    Random random = new Random(1);
    int[][] runSeconds = new int[100][];
    IntStream.range(0, 100)
        .forEach(taskIndex -> runSeconds[taskIndex] = random.ints(5, 1, 40).toArray());
    List<Integer> remainingTasks = new ArrayList<>(IntStream.range(0, 100).boxed().toList());
    Plan<Integer, Integer> plan =
        Planner.of(
                remainingTasks,
                List.of(0, 1, 2, 3, 4),
                (taskIndex, hostIndex) -> runSeconds[taskIndex][hostIndex])
            .plan("min-min");
    int[] availableTimes = new int[5];
    while (!remainingTasks.isEmpty()) {
      Integer bestTaskIndex = remainingTasks.get(0);
      int bestHostIndex = 0;
      for (int candidateTaskIndex : remainingTasks) {
        for (int candidateHostIndex = 0;
            candidateHostIndex < availableTimes.length;
            candidateHostIndex++) {
          if (availableTimes[candidateHostIndex]
                  + runSeconds[candidateTaskIndex][candidateHostIndex]
              < availableTimes[bestHostIndex] + runSeconds[bestTaskIndex][bestHostIndex]) {
            bestTaskIndex = candidateTaskIndex;
            bestHostIndex = candidateHostIndex;
          }
        }
      }
      availableTimes[bestHostIndex] += runSeconds[bestTaskIndex][bestHostIndex];
      remainingTasks.remove(bestTaskIndex);
      assertThat(plan.hostOf(bestTaskIndex)).isEqualTo(bestHostIndex);
      assertThat(plan.endOf(bestTaskIndex)).isEqualTo(availableTimes[bestHostIndex]);
    }
  }
}
