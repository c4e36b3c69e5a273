package io.github.spanwright.core.calibration;

import java.util.Map;

/**
 * The fitted run time of one task type.
 *
 * @param type the task type
 * @param runs the number of measured runs
 * @param work the mean seconds at speed 1
 * @param error the root mean square of the relative errors
 * @param meanBySite the mean measured seconds at each known site
 */
public record TypeFit(
    String type, int runs, double work, double error, Map<String, Double> meanBySite) {}
