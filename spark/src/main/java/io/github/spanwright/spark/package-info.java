/** Runs the trials of a sweep on Apache Spark. Start with {@link SparkSweep}. */
@NullMarked
package io.github.spanwright.spark;

import org.jspecify.annotations.NullMarked;
