package io.github.spanwright.benchmarks.report.figure;

/** An SVG path in the pixel coordinates of a figure. */
public final class SvgPath {
  private final StringBuilder path = new StringBuilder();
  private final boolean transposed;

  public SvgPath() {
    this(false);
  }

  /** Creates an empty path. If {@code transposed} is true, x and y coordinates are swapped. */
  public SvgPath(boolean transposed) {
    this.transposed = transposed;
  }

  /**
   * Rounds {@code pixels} to one decimal, which exceeds print resolution and limits the page size.
   */
  static Number roundPixels(double pixels) {
    long tenths = Math.round(10 * pixels);
    if (tenths % 10 == 0) {
      return tenths / 10;
    }
    return tenths / 10.0;
  }

  public SvgPath moveTo(double x, double y) {
    return appendCommand('M', x, y);
  }

  public SvgPath lineTo(double x, double y) {
    return appendCommand('L', x, y);
  }

  public SvgPath horizontalLineTo(double x) {
    return appendCommand(transposed ? 'V' : 'H', x);
  }

  public SvgPath verticalLineTo(double y) {
    return appendCommand(transposed ? 'H' : 'V', y);
  }

  /**
   * Appends a cubic Bezier curve with vertical tangents at both ends. {@code fromX} and {@code
   * fromY} must be the current point.
   */
  public SvgPath curveTo(double fromX, double fromY, double x, double y) {
    double midY = (fromY + y) / 2;
    return appendCommand('C', fromX, midY, x, midY, x, y);
  }

  public SvgPath addRectangle(PixelRectangle box) {
    moveTo(box.left(), box.top()).horizontalLineTo(box.getRight());
    return verticalLineTo(box.getBottom()).horizontalLineTo(box.left()).close();
  }

  public SvgPath close() {
    return appendCommand('Z');
  }

  boolean isEmpty() {
    return path.isEmpty();
  }

  private SvgPath appendCommand(char command, double... coordinates) {
    path.append(command);
    for (int i = 0; i < coordinates.length; i++) {
      int coordinateIndex = transposed && coordinates.length > 1 ? i ^ 1 : i;
      path.append(i == 0 ? "" : " ").append(roundPixels(coordinates[coordinateIndex]));
    }
    return this;
  }

  @Override
  public String toString() {
    return path.toString();
  }
}
