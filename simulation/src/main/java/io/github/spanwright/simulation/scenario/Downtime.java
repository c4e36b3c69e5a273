package io.github.spanwright.simulation.scenario;

import org.jspecify.annotations.Nullable;

/**
 * A single or randomly recurring period in which a site is unavailable.
 *
 * @param kind the resource that is unavailable
 * @param siteId the site's ID; null for every site that has hosts
 * @param startSeconds the start time, or the earliest start time if the downtime recurs
 * @param durationSeconds the duration; infinite for a permanent failure
 * @param meanIntervalSeconds the mean time from the end of one occurrence to the start of the next;
 *     infinite for a single occurrence
 */
public record Downtime(
    Kind kind,
    @Nullable String siteId,
    double startSeconds,
    double durationSeconds,
    double meanIntervalSeconds) {
  /** The type of a downtime. A site accepts no new job during either type. */
  public enum Kind {
    /**
     * The hosts are unavailable: the site's jobs and pilots are lost, and its files are preserved.
     */
    REBOOT,
    /** The site's links are unavailable: transfers pause, and jobs continue. */
    OUTAGE
  }

  /**
   * Validates the components.
   *
   * @param kind the resource that is unavailable
   * @param siteId the site's ID, or null
   * @param startSeconds the start time, from 0 to 1e10
   * @param durationSeconds the duration, from 0 to 1e10 or infinite
   * @param meanIntervalSeconds the mean interval, from 1 to 1e10 or infinite
   * @throws io.github.spanwright.core.BadInputException if a value is out of range
   */
  public Downtime {
    ScenarioPreconditions.requireSeconds("the start of a downtime", startSeconds, 0);
    ScenarioPreconditions.requireSecondsOrInfinity("the length of a downtime", durationSeconds, 0);
    ScenarioPreconditions.requireSecondsOrInfinity(
        "the time between downtimes", meanIntervalSeconds, 1);
  }

  /**
   * {@return a downtime that occurs once at one site}
   *
   * @param kind the resource that is unavailable
   * @param startSeconds the start time
   * @param durationSeconds the duration; infinite for a permanent failure
   * @param siteId the id of the site
   */
  public static Downtime createSingle(
      Kind kind, String siteId, double startSeconds, double durationSeconds) {
    return new Downtime(kind, siteId, startSeconds, durationSeconds, Double.POSITIVE_INFINITY);
  }

  /**
   * {@return a downtime that recurs at independent random times at every site that has hosts}
   *
   * @param kind the resource that is unavailable
   * @param meanIntervalSeconds the mean time between occurrences
   * @param durationSeconds the duration of each occurrence
   */
  public static Downtime createRecurring(
      Kind kind, double meanIntervalSeconds, double durationSeconds) {
    return new Downtime(kind, null, 0, durationSeconds, meanIntervalSeconds);
  }
}
