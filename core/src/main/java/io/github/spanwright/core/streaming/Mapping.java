package io.github.spanwright.core.streaming;

import io.github.spanwright.core.model.Host;
import io.github.spanwright.core.model.Platform;
import io.github.spanwright.core.model.Problem;
import io.github.spanwright.core.schedule.InvalidScheduleException;
import io.github.spanwright.core.schedule.Progress;
import java.util.Arrays;
import java.util.Optional;

/**
 * The host of each task of a streaming problem, and the resulting frame rate. Immutable.
 *
 * <p>The rate is that of the steady state. Release times, host windows, busy links and replicas in
 * transit affect only when that state begins and ends.
 */
public final class Mapping {
  private final Problem problem;
  private final FrameCosts frameCosts;
  private final String heuristic;
  private final int[] hostByTask;
  private final int bottleneckIndex;
  private final long periodTicks;

  Mapping(
      Problem problem,
      FrameCosts frameCosts,
      String heuristic,
      int[] hostByTask,
      int bottleneckIndex,
      long periodTicks) {
    this.problem = problem;
    this.frameCosts = frameCosts;
    this.heuristic = heuristic;
    this.hostByTask = hostByTask;
    this.bottleneckIndex = bottleneckIndex;
    this.periodTicks = periodTicks;
  }

  /**
   * {@return the mapping with the given hosts and its frame rate}
   *
   * @param heuristic the name of the mapper
   * @param hostByTask the platform-wide host index of each task
   * @param problem the problem
   * @throws InvalidScheduleException if a task cannot run on its host, or a file has no route
   * @throws java.util.concurrent.CancellationException if the thread is interrupted
   */
  public static Mapping of(Problem problem, String heuristic, int... hostByTask) {
    int taskCount = problem.workflow().getTaskCount();
    if (hostByTask.length != taskCount) {
      throw new InvalidScheduleException(
          "a mapping needs one host for each of " + taskCount + " tasks, not " + hostByTask.length);
    }
    Loads loads = new Loads(problem);
    for (int taskIndex = 0; taskIndex < taskCount; taskIndex++) {
      Progress.throwIfInterrupted();
      if (hostByTask[taskIndex] < 0 || hostByTask[taskIndex] >= problem.platform().getHostCount()) {
        throw new InvalidScheduleException(
            problem.workflow().task(taskIndex) + " is on no host of the platform");
      }
      loads.assignTask(taskIndex, hostByTask[taskIndex]);
    }
    return loads.toMapping(heuristic);
  }

  /** {@return the problem} */
  public Problem problem() {
    return problem;
  }

  /** {@return the name of the mapper} */
  public String heuristic() {
    return heuristic;
  }

  /**
   * {@return a copy with another mapper name}
   *
   * @param name the new name
   */
  public Mapping withHeuristic(String name) {
    return new Mapping(problem, frameCosts, name, hostByTask, bottleneckIndex, periodTicks);
  }

  /** {@return the frames per second} */
  public double frameRate() {
    return frameCosts.computeFrameRate(periodTicks);
  }

  /** {@return the bottleneck's time per frame, rounded to microseconds} */
  public long getPeriodMicros() {
    return frameCosts.roundToMicros(periodTicks);
  }

  /** {@return the bottleneck's time per frame in the problem's {@link FrameCosts ticks}} */
  public long getPeriodTicks() {
    return periodTicks;
  }

  /**
   * {@return the resource with the maximum load, preferring hosts on a tie; empty if all are idle}
   */
  public Optional<Bottleneck> bottleneck() {
    if (periodTicks == 0) {
      return Optional.empty();
    }
    Platform platform = problem.platform();
    return Optional.of(
        bottleneckIndex < platform.getHostCount()
            ? new Bottleneck.OnHost(platform.host(bottleneckIndex))
            : new Bottleneck.OnLink(
                platform.getNetwork().getChannel(bottleneckIndex - platform.getHostCount())));
  }

  /** {@return the earliest end of a used host's window, in seconds; infinity if there is none} */
  public double lastsUntil() {
    Platform platform = problem.platform();
    return Arrays.stream(hostByTask)
        .mapToDouble(hostIndex -> platform.pool(platform.getPoolOfHost(hostIndex)).until())
        .min()
        .orElse(Double.POSITIVE_INFINITY);
  }

  /**
   * {@return the host of a task}
   *
   * @param taskId the id of the task
   */
  public Host host(String taskId) {
    return problem.platform().host(hostByTask[problem.workflow().task(taskId).index()]);
  }

  /**
   * {@return the platform-wide index of the task's host}
   *
   * @param taskIndex the index of the task
   */
  public int hostOf(int taskIndex) {
    return hostByTask[taskIndex];
  }

  @Override
  public String toString() {
    return heuristic
        + ": "
        + frameRate()
        + " frames/s"
        + bottleneck().map(resource -> ", limited by " + resource).orElse("");
  }
}
