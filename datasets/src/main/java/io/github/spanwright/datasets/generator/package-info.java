/**
 * Seeded problem generators that are reproducible on every JVM. Start with {@link CyberShake} or
 * {@link EtcClass}.
 */
@NullMarked
package io.github.spanwright.datasets.generator;

import org.jspecify.annotations.NullMarked;
