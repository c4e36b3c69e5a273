package io.github.spanwright.benchmarks.report.figure;

import com.fasterxml.jackson.jr.ob.JSON;
import io.github.spanwright.core.naming.Registry.Entry;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.AbstractMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;

/** A fragment of an ECharts option: a JSON object that preserves insertion order. */
final class EChartsOption extends AbstractMap<String, Object> {
  private final Map<String, Object> entries = new LinkedHashMap<>();

  static EChartsOption of(String path, Object value) {
    return new EChartsOption().set(path, value);
  }

  /** Sets the value at a path such as {@code "lineStyle.color"}. */
  EChartsOption set(String path, Object value) {
    int dotIndex = path.indexOf('.');
    if (dotIndex < 0) {
      entries.put(path, value);
    } else {
      Object nestedOption =
          entries.computeIfAbsent(path.substring(0, dotIndex), key -> new EChartsOption());
      ((EChartsOption) nestedOption).set(path.substring(dotIndex + 1), value);
    }
    return this;
  }

  @Override
  public Set<Entry<String, Object>> entrySet() {
    return entries.entrySet();
  }

  String toJson() {
    try {
      // Escape "<" so that no string can close the enclosing script element.
      return JSON.std.asString(this).replace("<", "\\u003c");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
