package io.github.spanwright.heuristics.streaming.common;

import io.github.spanwright.core.model.Workflow;
import io.github.spanwright.core.schedule.InfeasibleProblemException;
import io.github.spanwright.core.schedule.Progress;
import io.github.spanwright.core.schedule.SchedulingException;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.Deque;

/**
 * Stores each task's domain: the {@link SiteComponents components} in which it may run. Prunes the
 * components in which one of its files would have no route. Relevant only if one-way or missing
 * links partition the platform.
 */
final class ComponentDomains {
  private final Workflow workflow;
  private final SiteComponents components;

  /** Domains are replaced, never mutated, so that backtracking can restore them from the trail. */
  private final BitSet[] domains;

  private final Deque<TrailEntry> trail = new ArrayDeque<>();
  private String conflictEdge = "";

  private record TrailEntry(int taskIndex, BitSet previousDomain) {}

  private record Decision(int taskIndex, int componentIndex, int trailSize) {}

  ComponentDomains(Workflow workflow, SiteComponents components, BitSet[] domains) {
    this.workflow = workflow;
    this.components = components;
    this.domains = domains;
  }

  /**
   * Restricts each task to the components in which each of its edges, considered separately, can be
   * routed.
   */
  BitSet[] enforceArcConsistency() {
    // Use topological order, so that an error names the edge into the unreachable task.
    IntArrayList tasks = new IntArrayList(domains.length);
    for (int position = 0; position < domains.length; position++) {
      tasks.add(workflow.getLevels().getValue(position));
    }
    if (!propagateConstraints(tasks)) {
      throw createInfeasibleException();
    }
    return domains;
  }

  /**
   * Selects one component per task by backtracking, such that all edges can be routed
   * simultaneously.
   */
  BitSet[] findConsistentAssignment() {
    Deque<Decision> decisions = new ArrayDeque<>();
    int taskIndex = 0;
    int componentIndex = 0;
    while (taskIndex < domains.length) {
      Progress.throwIfInterrupted();
      componentIndex = domains[taskIndex].nextSetBit(componentIndex);
      if (componentIndex >= 0) {
        decisions.push(new Decision(taskIndex, componentIndex, trail.size()));
        BitSet singleton = new BitSet();
        singleton.set(componentIndex);
        replaceDomain(taskIndex, singleton);
        if (propagateConstraints(IntArrayList.of(taskIndex))) {
          taskIndex++;
          componentIndex = 0;
          continue;
        }
      }
      if (decisions.isEmpty()) {
        throw createInfeasibleException();
      }
      Decision failedDecision = decisions.pop();
      while (trail.size() > failedDecision.trailSize()) {
        TrailEntry entry = trail.pop();
        domains[entry.taskIndex()] = entry.previousDomain();
      }
      taskIndex = failedDecision.taskIndex();
      componentIndex = failedDecision.componentIndex() + 1;
    }
    return domains;
  }

  /**
   * Propagates the domain reductions of {@code changedTasks}. Returns false if a domain becomes
   * empty.
   */
  private boolean propagateConstraints(IntArrayList changedTasks) {
    for (int head = 0; head < changedTasks.size(); head++) {
      int taskIndex = changedTasks.getInt(head);
      BitSet downstream = new BitSet();
      BitSet upstream = new BitSet();
      for (int componentIndex : domains[taskIndex].stream().toArray()) {
        downstream.or(components.getDownstreamComponents(componentIndex));
        upstream.or(components.getUpstreamComponents(componentIndex));
      }
      for (int fileIndex : workflow.outputs().toArray(taskIndex)) {
        for (int readerIndex : workflow.readers().toArray(fileIndex)) {
          if (!restrictDomain(readerIndex, downstream, changedTasks)) {
            return recordConflict(fileIndex, readerIndex);
          }
        }
      }
      for (int fileIndex : workflow.inputs().toArray(taskIndex)) {
        int writerIndex = workflow.getWriterIndex(fileIndex);
        if (writerIndex != Workflow.NO_WRITER
            && !restrictDomain(writerIndex, upstream, changedTasks)) {
          return recordConflict(fileIndex, taskIndex);
        }
      }
    }
    return true;
  }

  private boolean restrictDomain(int taskIndex, BitSet allowed, IntArrayList changedTasks) {
    BitSet newDomain = (BitSet) domains[taskIndex].clone();
    newDomain.and(allowed);
    if (!newDomain.equals(domains[taskIndex])) {
      replaceDomain(taskIndex, newDomain);
      changedTasks.add(taskIndex);
    }
    return !newDomain.isEmpty();
  }

  private void replaceDomain(int taskIndex, BitSet newDomain) {
    trail.push(new TrailEntry(taskIndex, domains[taskIndex]));
    domains[taskIndex] = newDomain;
  }

  private boolean recordConflict(int fileIndex, int readerIndex) {
    conflictEdge =
        "'%s' -> '%s' (%s)"
            .formatted(
                workflow.getTaskId(workflow.getWriterIndex(fileIndex)),
                workflow.getTaskId(readerIndex),
                workflow.file(fileIndex));
    return false;
  }

  private SchedulingException createInfeasibleException() {
    return new InfeasibleProblemException(
        "the edge "
            + conflictEdge
            + " has no route between the eligible sites of its tasks;"
            + " add a link or allow other sites");
  }
}
