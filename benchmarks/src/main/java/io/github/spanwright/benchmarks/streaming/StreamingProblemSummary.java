package io.github.spanwright.benchmarks.streaming;

import io.github.spanwright.core.model.Problem;
import io.github.spanwright.core.schedule.InfeasibleProblemException;
import io.github.spanwright.core.schedule.SchedulingException;
import io.github.spanwright.heuristics.streaming.FrameRateBound;

/**
 * The properties of a streaming problem that tables show, without a reference to the problem.
 *
 * @param name the problem's name
 * @param seed the seed with which the problem was loaded and its mappers were created
 * @param taskCount the number of tasks
 * @param edgeCount the number of dependencies
 * @param hostCount the number of hosts
 * @param channelCount the number of channels
 * @param upperBound the upper bound in frames per second; 0 if the mappers do not support the
 *     problem
 */
public record StreamingProblemSummary(
    String name,
    long seed,
    int taskCount,
    int edgeCount,
    int hostCount,
    int channelCount,
    double upperBound) {
  /**
   * {@return the summary of the problem} Computes its upper bound.
   *
   * @param problem the problem
   * @param seed the seed of the random numbers
   * @throws InfeasibleProblemException if the problem has no valid mapping
   */
  public static StreamingProblemSummary of(Problem problem, long seed) {
    return new StreamingProblemSummary(
        problem.name(),
        seed,
        problem.workflow().getTaskCount(),
        problem.workflow().parents().getValueCount(),
        problem.platform().getHostCount(),
        problem.platform().getNetwork().getChannelCount(),
        computeUpperBound(problem));
  }

  private static double computeUpperBound(Problem problem) {
    try {
      return FrameRateBound.of(problem);
    } catch (InfeasibleProblemException infeasible) {
      throw infeasible;
    } catch (SchedulingException unsupported) {
      // Each mapper's row gives the reason.
      return 0;
    }
  }
}
