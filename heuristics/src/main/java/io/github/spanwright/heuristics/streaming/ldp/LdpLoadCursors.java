package io.github.spanwright.heuristics.streaming.ldp;

import io.github.spanwright.core.model.Problem;
import io.github.spanwright.core.streaming.Loads;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;

/**
 * Provides the loads of any {@link LdpCell} without storing them per cell. A cursor moves between
 * cells by undoing assignments up to their common ancestor and applying the target's assignments.
 * That path is usually short; a branch that diverged many levels earlier receives a separate
 * cursor.
 */
final class LdpLoadCursors {
  private static final int MAX_NEAR_DEPTH = 32;
  private static final int MAX_CURSOR_COUNT = 64;

  /** The maximum total number of resources, tasks and files stored by all cursors. */
  private static final long MAX_ENTRY_COUNT = 16_000_000;

  private final int[] taskOrder;
  private final LdpCell root;
  private final List<Cursor> cursors = new ArrayList<>();
  private final Deque<LdpCell> pendingCells = new ArrayDeque<>();
  private final long maxCursorCount;

  private static final class Cursor {
    final Loads loads;
    LdpCell currentCell;

    Cursor(Loads loads, LdpCell currentCell) {
      this.loads = loads;
      this.currentCell = currentCell;
    }
  }

  /** Creates the cursors for cells that assign tasks in {@code taskOrder}. */
  LdpLoadCursors(Problem problem, int[] taskOrder) {
    this.taskOrder = taskOrder;
    Loads loads = new Loads(problem);
    root = new LdpCell(loads.bottleneck());
    cursors.add(new Cursor(loads, root));
    long entryCount =
        1L + loads.getResourceCount() + taskOrder.length + problem.workflow().getFileCount();
    maxCursorCount = Math.min(MAX_CURSOR_COUNT, MAX_ENTRY_COUNT / entryCount);
  }

  LdpCell getRoot() {
    return root;
  }

  /** Returns the total {@link Loads#getVisitCount} of all cursors. */
  long getVisitCount() {
    return cursors.get(0).loads.getVisitCount();
  }

  /** Returns the cell's loads, which are valid until the next call. */
  Loads computeLoads(LdpCell cell) {
    if (!isNear(cursors.get(cell.cursorIndex).currentCell, cell)) {
      cell.cursorIndex = selectCursor(cell);
    }
    Cursor cursor = cursors.get(cell.cursorIndex);
    LdpCell target = cell;
    while (!cursor.currentCell.equals(target)) {
      if (cursor.currentCell.depth >= target.depth) {
        cursor.currentCell = cursor.currentCell.requireParent();
        cursor.loads.remove(taskOrder[cursor.currentCell.depth]);
      } else {
        pendingCells.push(target);
        target = target.requireParent();
      }
    }
    while (!pendingCells.isEmpty()) {
      cursor.currentCell = pendingCells.pop();
      cursor.loads.assignTask(
          taskOrder[cursor.currentCell.depth - 1], cursor.currentCell.hostIndex);
    }
    return cursor.loads;
  }

  /**
   * Returns the index of, in order of preference, a nearby cursor, an idle cursor, a new cursor, or
   * the cell's current cursor.
   */
  private int selectCursor(LdpCell cell) {
    int idleCursorIndex = -1;
    for (int cursorIndex = 0; cursorIndex < cursors.size(); cursorIndex++) {
      if (isNear(cursors.get(cursorIndex).currentCell, cell)) {
        return cursorIndex;
      }
      if (cursors.get(cursorIndex).currentCell.depth < cell.depth - MAX_NEAR_DEPTH) {
        idleCursorIndex = cursorIndex;
      }
    }
    if (idleCursorIndex < 0 && cursors.size() < maxCursorCount) {
      cursors.add(new Cursor(cursors.get(0).loads.createEmptyCopy(), root));
      return cursors.size() - 1;
    }
    return idleCursorIndex < 0 ? cell.cursorIndex : idleCursorIndex;
  }

  private static boolean isNear(LdpCell firstCell, LdpCell secondCell) {
    LdpCell firstAncestor = firstCell;
    LdpCell secondAncestor = secondCell;
    for (int stepCount = 0;
        stepCount < 2 * MAX_NEAR_DEPTH && !firstAncestor.equals(secondAncestor);
        stepCount++) {
      if (firstAncestor.depth >= secondAncestor.depth) {
        firstAncestor = firstAncestor.requireParent();
      } else {
        secondAncestor = secondAncestor.requireParent();
      }
    }
    return firstAncestor.equals(secondAncestor);
  }
}
