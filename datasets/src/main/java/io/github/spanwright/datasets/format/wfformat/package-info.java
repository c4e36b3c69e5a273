/** Reads and writes the WfFormat files of WfCommons. Start with {@link WfFormatReader}. */
@NullMarked
package io.github.spanwright.datasets.format.wfformat;

import org.jspecify.annotations.NullMarked;
