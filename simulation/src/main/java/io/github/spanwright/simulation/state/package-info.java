/** Data structures for waiting tasks and for replicas. */
@NullMarked
package io.github.spanwright.simulation.state;

import org.jspecify.annotations.NullMarked;
