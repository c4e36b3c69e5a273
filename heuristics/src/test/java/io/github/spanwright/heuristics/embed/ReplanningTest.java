package io.github.spanwright.heuristics.embed;

import static java.lang.Double.POSITIVE_INFINITY;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.entry;

import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ReplanningTest {
  private final Planner<String, String> planner = createPlanner();

  /** Each task takes 50 s on "fast" and 100 s on "slow". */
  private static Planner<String, String> createPlanner() {
    return Planner.of(
        List.of("old", "new"),
        List.of("fast", "slow"),
        task -> 100,
        host -> host.equals("fast") ? 2 : 1);
  }

  private void startOldTask(double now, double expectedEnd) {
    planner.now(now).running(Map.of("old", "fast")::get, task -> expectedEnd);
  }

  @Test
  void reschedulesTaskWhoseHostIsDown() {
    startOldTask(10, 50);
    Plan<String, String> plan =
        planner.busyUntil(host -> host.equals("fast") ? POSITIVE_INFINITY : 0).plan("mct");
    assertThat(plan.tasksOn("fast")).isEmpty();
    assertThat(plan.endOf("old")).isEqualTo(110);
  }

  @ParameterizedTest
  @ValueSource(doubles = {5, 10, 49})
  void reschedulesTaskThatExceedsItsLease(double leaseEnd) {
    startOldTask(10, 50);
    planner.availableUntil(host -> host.equals("fast") ? leaseEnd : POSITIVE_INFINITY);
    assertThat(planner.plan("mct").tasksOn("slow")).containsExactly("old", "new");
  }

  @Test
  void keepsTaskThatEndsWithItsLease() {
    startOldTask(10, 50);
    planner.availableUntil(host -> host.equals("fast") ? 50 : POSITIVE_INFINITY);
    assertThat(planner.plan("mct").tasksOn("fast")).containsExactly("old");
  }

  @Test
  void reportsRunningTaskWithoutAnotherHost() {
    startOldTask(10, 50);
    planner.busyUntil(host -> POSITIVE_INFINITY).allowUnplaced();
    assertThat(planner.plan("mct").unplaced())
        .contains(entry("old", "every host that can run it is down"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"min-min", "xsufferage", "mct", "olb", "workqueue", "heft", "locality", "best"})
  void prefersIdleHostToOverdueHost(String heuristic) {
    startOldTask(51, 50);
    Plan<String, String> plan = planner.plan(heuristic);
    assertThat(plan.hostOf("new")).isEqualTo("slow");
    assertThat(plan.endOf("old")).isEqualTo(52);
  }

  @Test
  void usesOverdueHostWhenNoOtherIsEligible() {
    startOldTask(1.8e9, 0);
    Plan<String, String> plan = planner.pinned(task -> "fast").plan("heft");
    assertThat(plan.startOf("new")).isEqualTo(1.8e9 + 50);
  }

  @Test
  void accumulatesEligibilityRules() {
    planner.eligible((task, host) -> !task.equals("old") || host.equals("slow"));
    planner.eligible((task, host) -> !task.equals("new") || host.equals("slow"));
    assertThat(planner.plan("mct").tasksOn("slow")).containsExactly("old", "new");
  }

  @Test
  void accumulatesParents() {
    planner.after(Map.of("old", List.of("new"))::get).after(task -> List.of());
    Plan<String, String> plan = planner.plan("mct");
    assertThat(plan.order()).containsExactly("new", "old");
  }

  @Test
  void rejectsSecondCallOfStateSetterUntilNextPlan() {
    List<Consumer<Planner<String, String>>> setters =
        List.of(
            target -> target.release(task -> 1),
            target -> target.busyUntil(host -> 1),
            target -> target.availableUntil(host -> 1000),
            target -> target.pinned(task -> "slow"),
            target -> target.running(Map.of("old", "fast")::get, task -> 1),
            target -> target.sites(host -> host));
    for (Consumer<Planner<String, String>> setter : setters) {
      Planner<String, String> target = createPlanner();
      setter.accept(target);
      assertThatIllegalStateException().isThrownBy(() -> setter.accept(target));
      target.plan("mct");
      setter.accept(target);
      assertThat(target.plan("mct").unplaced()).isEmpty();
    }
  }

  @Test
  void rejectsNewSitesThatOmitFiles() {
    Sites<String, String> oldSites = planner.sites(host -> host);
    oldSites
        .uplinks(site -> 1)
        .files(task -> List.of("input"), task -> List.of(), file -> 1, file -> List.of("slow"));
    assertThatIllegalStateException().isThrownBy(() -> oldSites.links((from, to) -> 1));
    planner.plan("mct");
    planner.sites(host -> host);
    assertThatIllegalStateException().isThrownBy(() -> oldSites.uplinks(site -> 2));
    assertThatIllegalStateException()
        .isThrownBy(() -> planner.plan("mct"))
        .withMessageContaining("files()");
  }
}
