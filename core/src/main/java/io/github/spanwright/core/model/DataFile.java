package io.github.spanwright.core.model;

import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * A view of one file of a workflow.
 *
 * @param workflow the workflow that contains the file
 * @param index the file's position in declaration order
 */
public record DataFile(Workflow workflow, int index) {
  /** {@return the id, which is unique in the workflow} */
  public String id() {
    return workflow.getFileId(index);
  }

  /**
   * {@return the file name that programs use: the id, unless the file is one of several versions}
   */
  public String name() {
    return workflow.files.getName(index);
  }

  /** {@return the size in bytes} */
  public long bytes() {
    return workflow.bytes(index);
  }

  /** {@return the task that writes the file; empty for an input of the workflow} */
  public Optional<Task> writer() {
    int writerIndex = workflow.getWriterIndex(index);
    return writerIndex == Workflow.NO_WRITER
        ? Optional.empty()
        : Optional.of(workflow.task(writerIndex));
  }

  /** {@return the tasks that read the file, in declaration order} */
  public List<Task> readers() {
    return workflow.readers().viewRow(index, workflow::task);
  }

  /** {@return the declared replicas} A file without replicas or a writer is at the home site. */
  public List<Replica> replicas() {
    return workflow.files.getReplicas(index);
  }

  /** {@return the id of the site to which the file must be delivered, if there is one} */
  public Optional<String> deliverTo() {
    return Optional.ofNullable(workflow.files.getDeliverySiteId(index));
  }

  /**
   * {@return the flag's value, which is empty if it is not set}
   *
   * @param flag the flag to read
   */
  public Optional<Boolean> getFlag(FileFlag flag) {
    return workflow.files.getFlag(index, flag);
  }

  /**
   * {@return the URLs of the file in the source's replica catalog, by site name; heuristics ignore
   * them}
   */
  public Map<String, String> getLocations() {
    return workflow.files.locations.getOrDefault(index, Map.of());
  }

  @Override
  public String toString() {
    return "file '" + id() + "'";
  }
}
