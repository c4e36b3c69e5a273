package io.github.spanwright.benchmarks.report;

import com.samskivert.mustache.Mustache;
import com.samskivert.mustache.Template;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.Objects;

/** Loads the classpath text resources that are embedded in a report. */
final class ReportAssets {
  /**
   * Must match the version in the POM, which unpacks the required files from the ECharts webjar.
   */
  static final String ECHARTS_VERSION = "5.3.1";

  private ReportAssets() {}

  static String readText(String resourceName) {
    try (InputStream in =
        Objects.requireNonNull(
            ReportAssets.class.getResourceAsStream(resourceName), resourceName)) {
      return new String(in.readAllBytes(), StandardCharsets.UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static String readEchartsFile(String resourceName) {
    return readText("/META-INF/resources/webjars/echarts/" + ECHARTS_VERSION + "/" + resourceName);
  }

  static Template loadTemplate(String resourceName) {
    return Mustache.compiler().compile(readText(resourceName));
  }
}
