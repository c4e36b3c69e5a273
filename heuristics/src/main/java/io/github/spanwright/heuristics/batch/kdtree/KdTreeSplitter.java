package io.github.spanwright.heuristics.batch.kdtree;

import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.Arrays;

/** Splits a set of points along its widest dimension, for a k-d tree. */
final class KdTreeSplitter {
  /**
   * Each part of a split contains at least {@code 1 / MIN_PART_DIVISOR} of the points, which bounds
   * the tree depth.
   */
  private static final int MIN_PART_DIVISOR = 4;

  private final int dimensionCount;
  private final float[] coordinates;
  private final float[] minCoordinates;
  private final float[] maxCoordinates;

  KdTreeSplitter(int pointCount, int dimensionCount) {
    this.dimensionCount = dimensionCount;
    coordinates = new float[pointCount * dimensionCount];
    minCoordinates = new float[dimensionCount];
    maxCoordinates = new float[dimensionCount];
  }

  void setCoordinate(int pointIndex, int dimension, double value) {
    coordinates[pointIndex * dimensionCount + dimension] = (float) value;
  }

  /** Partitions two or more points in place, and returns the start index of the second part. */
  int splitPoints(int[] points, int from, int to) {
    int widestDimension = findWidestDimension(points, from, to);
    float midpoint = minCoordinates[widestDimension] / 2 + maxCoordinates[widestDimension] / 2;
    int splitIndex = from;
    for (int i = from; i < to; i++) {
      if (getCoordinate(points[i], widestDimension) < midpoint) {
        IntArrays.swap(points, i, splitIndex++);
      }
    }
    if (splitIndex == from) {
      return (from + to) >>> 1;
    }
    int minPartSize = Math.max(1, (to - from) / MIN_PART_DIVISOR);
    if (splitIndex < from + minPartSize || splitIndex > to - minPartSize) {
      IntArrays.quickSort(
          points,
          from,
          to,
          (a, b) ->
              Float.compare(getCoordinate(a, widestDimension), getCoordinate(b, widestDimension)));
    }
    return Math.max(from + minPartSize, Math.min(to - minPartSize, splitIndex));
  }

  private int findWidestDimension(int[] points, int from, int to) {
    Arrays.fill(minCoordinates, Float.POSITIVE_INFINITY);
    Arrays.fill(maxCoordinates, Float.NEGATIVE_INFINITY);
    for (int i = from; i < to; i++) {
      for (int dimension = 0; dimension < dimensionCount; dimension++) {
        float value = getCoordinate(points[i], dimension);
        if (value < minCoordinates[dimension]) {
          minCoordinates[dimension] = value;
        }
        if (value > maxCoordinates[dimension]) {
          maxCoordinates[dimension] = value;
        }
      }
    }
    int widestDimension = 0;
    for (int dimension = 1; dimension < dimensionCount; dimension++) {
      if (maxCoordinates[dimension] - minCoordinates[dimension]
          > maxCoordinates[widestDimension] - minCoordinates[widestDimension]) {
        widestDimension = dimension;
      }
    }
    return widestDimension;
  }

  private float getCoordinate(int pointIndex, int dimension) {
    return coordinates[pointIndex * dimensionCount + dimension];
  }
}
