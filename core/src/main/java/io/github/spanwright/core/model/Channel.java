package io.github.spanwright.core.model;

/**
 * One direction of a link.
 *
 * @param from the id of the source node
 * @param to the id of the target node
 * @param link the link that the channel belongs to
 */
public record Channel(String from, String to, Link link) {
  @Override
  public String toString() {
    return from + " -> " + to;
  }
}
