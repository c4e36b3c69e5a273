package io.github.spanwright.benchmarks.report.figure;

import java.util.List;

/** The colors of all figures, based on the colorblind-safe Okabe-Ito palette. */
public final class Palette {
  public static final String BLUE = "#0072b2";
  public static final String SKY_BLUE = "#56b4e9";
  public static final String ORANGE = "#e69f00";
  public static final String FOREGROUND = "#222222";
  public static final String GRAY = "#6f7884";
  public static final String LIGHT_GRAY = "#eef0f3";
  public static final String WHITE = "#ffffff";

  /** Reserved for failures and bottlenecks. */
  public static final String ALERT = "#d55e00";

  /** Colors for categorical series. */
  public static final List<String> CATEGORY_COLORS =
      List.of(BLUE, ORANGE, "#009e73", SKY_BLUE, "#cc79a7", FOREGROUND);

  private static final List<String> LIGHT_COLORS = List.of(SKY_BLUE, ORANGE, LIGHT_GRAY, WHITE);

  private Palette() {}

  /** Returns a text color that is legible on {@code fillColor}. */
  static String getTextColor(String fillColor) {
    return LIGHT_COLORS.contains(fillColor) ? FOREGROUND : WHITE;
  }
}
