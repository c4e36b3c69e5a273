package io.github.spanwright.datasets.format.pegasus;

import io.github.spanwright.core.BadInputException;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A node of a YAML document. Looking up an absent key returns an empty node.
 *
 * @param lineNumber the line on which the node starts
 * @param value a string, a list of nodes, or a map from strings to nodes
 */
record YamlNode(int lineNumber, Object value) {
  String getText() {
    if (value instanceof String text) {
      return text;
    }
    throw createError("expected a scalar, not a list or a mapping");
  }

  @SuppressWarnings("unchecked")
  List<YamlNode> getList() {
    if (value instanceof List<?> list) {
      return (List<YamlNode>) list;
    }
    requireEmpty("a list");
    return List.of();
  }

  @SuppressWarnings("unchecked")
  Map<String, YamlNode> getMap() {
    if (value instanceof Map<?, ?> map) {
      return (Map<String, YamlNode>) map;
    }
    requireEmpty("a mapping");
    return Map.of();
  }

  YamlNode getChild(String key) {
    YamlNode child = getMap().get(key);
    return child == null ? new YamlNode(lineNumber, "") : child;
  }

  String getRequiredText(String key) {
    String text = getChild(key).getText();
    if (text.isEmpty()) {
      throw createError("the entry lacks the key '" + key + "'");
    }
    return text;
  }

  private void requireEmpty(String expected) {
    if (!value.equals("")) {
      throw createError("expected " + expected);
    }
  }

  /** Runs {@code action}, and adds this node's line number to any input error that has none. */
  void runWithLineContext(Runnable action) {
    try {
      action.run();
    } catch (BadInputException e) {
      throw String.valueOf(e.getMessage()).startsWith("line ") ? e : createError(e.getMessage());
    }
  }

  BadInputException createError(@Nullable String message) {
    return new BadInputException("line " + lineNumber + ": " + message);
  }
}
