package io.github.spanwright.heuristics.streaming.ldp;

import io.github.spanwright.core.streaming.Loads;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A cell of the {@link Ldp} table: a partial mapping, stored as its last assignment and a pointer
 * to the cell that it extends. Cells share common prefixes.
 */
final class LdpCell {
  final @Nullable LdpCell parent;

  /** The number of assigned tasks. */
  final int depth;

  final int hostIndex;
  final long bottleneckTicks;

  /** The index in {@link LdpLoadCursors} of the cursor that was most recently near this cell. */
  int cursorIndex;

  /** Creates the root cell, which represents the empty mapping. */
  LdpCell(long bottleneckTicks) {
    parent = null;
    depth = 0;
    hostIndex = Loads.UNPLACED;
    this.bottleneckTicks = bottleneckTicks;
  }

  LdpCell(LdpCell parent, int hostIndex, long bottleneckTicks) {
    this.parent = parent;
    depth = parent.depth + 1;
    this.hostIndex = hostIndex;
    this.bottleneckTicks = bottleneckTicks;
    cursorIndex = parent.cursorIndex;
  }

  LdpCell requireParent() {
    return Objects.requireNonNull(parent);
  }
}
