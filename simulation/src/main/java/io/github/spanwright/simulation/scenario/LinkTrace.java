package io.github.spanwright.simulation.scenario;

/**
 * The bandwidth trace of a link, applied in both directions.
 *
 * @param from the ID of the site or router at one end
 * @param to the ID of the site or router at the other end
 * @param trace the bandwidth factor over time
 */
public record LinkTrace(String from, String to, Trace trace) {}
