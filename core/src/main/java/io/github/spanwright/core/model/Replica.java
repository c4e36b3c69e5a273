package io.github.spanwright.core.model;

/**
 * A copy of a file that no task writes.
 *
 * @param site the id of the site that stores it
 * @param time the time from which it is available, in seconds; positive if it is in transit
 */
public record Replica(String site, double time) {}
