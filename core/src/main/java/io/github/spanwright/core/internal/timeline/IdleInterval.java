package io.github.spanwright.core.internal.timeline;

/** An interval between two reservations of one resource unit. */
public record IdleInterval(int unitIndex, long startMicros, long endMicros) {}
