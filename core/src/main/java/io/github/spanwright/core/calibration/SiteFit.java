package io.github.spanwright.core.calibration;

/**
 * The fitted speed of one site.
 *
 * @param site the id of the site
 * @param runs the number of measured runs
 * @param speed the seconds of work per second
 */
public record SiteFit(String site, int runs, double speed) {}
