package io.github.spanwright.benchmarks.sweep;

import java.io.Serializable;

/** One run of a sweep. The seed is used by the generator, the heuristic and the scenario. */
public record Trial(TrialConfig config, long seed, String heuristic) implements Serializable {}
