package io.github.spanwright.heuristics.embed;

import static java.lang.Double.POSITIVE_INFINITY;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.entry;

import io.github.spanwright.core.BadInputException;
import io.github.spanwright.core.schedule.SchedulingException;
import io.github.spanwright.heuristics.embed.Explanation.Option;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Small cases with manually computed results. The work of a task is the length of its name. */
class PlannerTest {
  private final List<String> tasks = new ArrayList<>(List.of("aa", "bbbb", "cccccc"));
  private final List<String> hosts = new ArrayList<>(List.of("slow", "fast"));
  private final Planner<String, String> planner =
      Planner.of(tasks, hosts, String::length, host -> host.equals("fast") ? 2 : 1);

  private static List<String> createListIf(boolean condition, String item) {
    return condition ? List.of(item) : List.of();
  }

  @Test
  void returnsHostsOrderAndTimes() {
    Plan<String, String> plan = planner.plan("max-min");
    assertThat(plan.hostOf("bbbb")).isEqualTo("slow");
    assertThat(plan.tasksOn("fast")).containsExactly("cccccc", "aa");
    assertThat(plan.order()).containsExactly("bbbb", "cccccc", "aa");
    assertThat(plan.startOf("aa")).isEqualTo(3);
    assertThat(plan.makespan()).isEqualTo(4);
    assertThat(plan.unplaced()).isEmpty();
  }

  @Test
  void treatsNullParentsAsEmpty() {
    Plan<String, String> plan = planner.after(Map.of("aa", List.of("cccccc"))::get).plan("max-min");
    assertThat(plan.startOf("aa")).isEqualTo(plan.endOf("cccccc"));
    assertThat(plan).hasToString("Plan of 3 tasks, done after 4.0 s");
  }

  @Test
  void replanningReadsCurrentTimeHostsAndTasks() {
    Plan<String, String> firstPlan = planner.plan("min-min");
    tasks.remove("aa");
    hosts.remove("fast");
    Plan<String, String> plan = planner.now(1.8e9).busyUntil(host -> 1.8e9 + 5).plan("min-min");
    assertThat(plan.tasksOn("slow")).containsExactly("bbbb", "cccccc");
    assertThat(plan.endOf("cccccc")).isEqualTo(1.8e9 + 15);
    assertThat(plan.makespan()).isEqualTo(15);
    assertThat(firstPlan.hostOf("aa")).isEqualTo("fast");
  }

  @Test
  void runningTaskBlocksHostAndChildrenUnlessHostIsRemoved() {
    planner.now(10).running(Map.of("cccccc", "fast")::get, task -> 30);
    planner.after(task -> task.equals("aa") ? List.of("cccccc", "done") : List.of());
    Plan<String, String> plan = planner.plan("heft");
    assertThat(plan.tasksOn("fast")).containsExactly("cccccc", "aa");
    assertThat(plan.order()).containsExactly("bbbb", "aa");
    assertThat(plan.startOf("aa")).isEqualTo(30);
    assertThat(plan.explain("cccccc")).hasToString("fast: it is running there");
    hosts.remove("fast");
    assertThat(planner.plan("heft").endOf("cccccc")).isEqualTo(16);
  }

  @Test
  void transfersInputsFromReplicaOrRunningWriter() {
    planner
        .sites(host -> host + " rack")
        .uplinks(rack -> 10)
        .files(
            task -> createListIf(task.equals("bbbb"), "mesh"),
            task -> createListIf(task.equals("aa"), "mesh"),
            file -> 1000,
            file -> List.of("store"));
    tasks.remove("cccccc");
    Plan<String, String> plan =
        planner.running(Map.of("aa", "slow")::get, task -> 7).plan("min-min");
    assertThat(plan.explain("bbbb").options())
        .containsExactly(new Option<>("slow", 7, 7, 11), new Option<>("fast", 0, 107, 109));
    tasks.remove("aa");
    assertThat(planner.plan("min-min").endOf("bbbb")).isEqualTo(102);
  }

  @Test
  void supportsAsymmetricLinks() {
    planner
        .sites(host -> host)
        .links((from, to) -> from.equals("slow") ? 1000 : 1)
        .files(task -> List.of("mesh"), task -> List.of(), file -> 1000, file -> List.of("slow"));
    assertThat(planner.plan("max-min").endOf("cccccc")).isEqualTo(4);
  }

  @Test
  void reportsUnplacedTasksWithReasons() {
    tasks.addAll(List.of("barred", "child", "lost", "starved", "far too long to fit"));
    planner.eligible((task, host) -> !task.equals("barred")).availableUntil(host -> 8);
    planner
        .after(task -> createListIf(task.equals("child"), "barred"))
        .pinned(Map.of("lost", "old")::get);
    planner
        .sites(host -> "rack")
        .uplinks(rack -> 1)
        .files(
            task -> createListIf(task.equals("starved"), "mesh"),
            task -> List.of(),
            file -> 1,
            file -> List.of());
    assertThatThrownBy(() -> planner.plan("mct"))
        .isInstanceOf(SchedulingException.class)
        .hasMessageStartingWith("cannot place barred: no host can run it");
    Plan<String, String> plan = planner.allowUnplaced().plan("mct");
    assertThat(plan.unplaced())
        .containsExactly(
            entry("barred", "no host can run it"),
            entry("child", "it waits for barred, which is unplaced"),
            entry("lost", "it is pinned to old, which is not among the hosts"),
            entry("starved", "its input mesh is stored at no site, and no task writes it"),
            entry(
                "far too long to fit",
                "its earliest start (0.0 s) plus its run time (9.5 s) exceeds availableUntil (8.0 s) on fast, and it fits no other host"));
    assertThat(plan.order()).containsExactlyInAnyOrder("aa", "bbbb", "cccccc");
    assertThatThrownBy(() -> plan.hostOf("lost")).hasMessageContaining("is unplaced: it is pinned");
  }

  @Test
  void fillsAvailabilityWindowsWhenCapacityIsInsufficient() {
    List<Integer> manyTasks = IntStream.range(0, 5000).boxed().toList();
    Planner<Integer, String> timeLimitedPlanner = Planner.of(manyTasks, hosts, (task, host) -> 1.0);
    timeLimitedPlanner.availableUntil(host -> host.equals("fast") ? 100 : 10).allowUnplaced();
    Plan<Integer, String> plan = timeLimitedPlanner.plan("min-min");
    assertThat(plan.tasksOn("fast")).hasSize(100);
    assertThat(plan.tasksOn("slow")).hasSize(10);
    assertThat(plan.unplaced()).hasSize(4890);
  }

  @Test
  void acceptsDownHostAndEmptyHostList() {
    planner.availableUntil(host -> Long.MAX_VALUE);
    planner.busyUntil(host -> host.equals("fast") ? POSITIVE_INFINITY : 0);
    assertThat(planner.plan("sufferage").tasksOn("fast")).isEmpty();
    hosts.clear();
    assertThat(planner.allowUnplaced().plan("sufferage").unplaced()).hasSize(3);
  }

  @Test
  void computesUpwardRanksFromMeanRunTimes() {
    assertThat(planner.after(task -> createListIf(task.equals("cccccc"), "aa")).ranks())
        .containsExactly(entry("aa", 6.0), entry("cccccc", 4.5), entry("bbbb", 3.0));
  }

  @Test
  void explainsPlacementRelativeToAlternatives() {
    assertThat(planner.plan("max-min").explain("bbbb"))
        .hasToString("slow: it ends soonest there, 1 s before it would on fast");
    assertThat(planner.plan("met").explain("cccccc"))
        .hasToString("fast: it ends soonest there, tied with slow");
    assertThat(planner.plan("olb").explain("aa"))
        .hasToString("slow: olb assigned it there, although it would end 1 s earlier on fast");
    assertThat(planner.pinned(task -> "slow").plan("mct").explain("aa"))
        .hasToString("slow: it is pinned there");
  }

  @Test
  void rejectsInvalidValuesNamingCallerObjects() {
    assertRejected(
        Planner.of(tasks, hosts, (task, host) -> Double.NaN), "the run time of aa on slow must be");
    assertRejected(Planner.of(tasks, hosts, task -> -1, host -> 1), "the work of aa must be");
    assertRejected(Planner.of(tasks, hosts, task -> 1, host -> 0), "the speed of slow must be");
    assertRejected(
        Planner.of(List.of("x", "x"), hosts, (task, host) -> 1), "two tasks are equal to x");
    assertRejected(
        planner.after(task -> createListIf(task.equals("bbbb"), "bbbb")), "bbbb waits for itself");
    Sites<String, String> sites = planner.sites(host -> host);
    sites.files(task -> List.of(), task -> List.of("log"), file -> 1, file -> List.of());
    assertRejected(planner, "files need a network");
    sites.uplinks(site -> 1);
    assertRejected(planner, "log is written by both aa and bbbb");
  }

  private static void assertRejected(Planner<String, String> planner, String expectedMessage) {
    assertThatThrownBy(() -> planner.plan("mct"))
        .isInstanceOf(BadInputException.class)
        .hasMessageStartingWith(expectedMessage);
  }
}
