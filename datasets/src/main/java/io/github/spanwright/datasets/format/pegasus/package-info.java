/**
 * Reads Pegasus workflows in DAX and YAML, and writes them in YAML. Start with {@link DaxReader}
 * and {@link PegasusYamlReader}.
 */
@NullMarked
package io.github.spanwright.datasets.format.pegasus;

import org.jspecify.annotations.NullMarked;
