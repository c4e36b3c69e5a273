package io.github.spanwright.heuristics.bound.prices;

import java.util.Arrays;

/** Array operations, written as simple loops that the JIT compiler can vectorize. */
public final class VectorMath {
  private VectorMath() {}

  public static void addScaled(double[] sums, double factor, double[] values) {
    for (int i = 0; i < sums.length; i++) {
      sums[i] += factor * values[i];
    }
  }

  public static void addScaled(float[] sums, float factor, float[] values, int length) {
    for (int i = 0; i < length; i++) {
      sums[i] += factor * values[i];
    }
  }

  public static void addConstant(float[] sums, float constant, int length) {
    for (int i = 0; i < length; i++) {
      sums[i] += constant;
    }
  }

  public static void addHalfSquares(float[] sums, float[] values, int length) {
    for (int i = 0; i < length; i++) {
      sums[i] += 0.5f * values[i] * values[i];
    }
  }

  public static double computeDotProduct(double[] left, double[] right) {
    double sum = 0;
    for (int i = 0; i < left.length; i++) {
      sum += left[i] * right[i];
    }
    return sum;
  }

  public static double[] multiplyByScalar(double factor, double[] values) {
    double[] product = new double[values.length];
    Arrays.setAll(product, i -> factor * values[i]);
    return product;
  }

  /**
   * Replaces each right-hand side by its solution, overwriting the positive definite {@code
   * matrix}. The order of operations is fixed, so results are identical on every machine.
   */
  static void solveLinearSystem(double[][] matrix, double[]... rightHandSides) {
    for (int pivotIndex = 0; pivotIndex < matrix.length; pivotIndex++) {
      for (int rowIndex = 0; rowIndex < matrix.length; rowIndex++) {
        double factor =
            rowIndex == pivotIndex
                ? 0
                : -matrix[rowIndex][pivotIndex] / matrix[pivotIndex][pivotIndex];
        addScaled(matrix[rowIndex], factor, matrix[pivotIndex]);
        for (double[] rightHandSide : rightHandSides) {
          rightHandSide[rowIndex] += factor * rightHandSide[pivotIndex];
        }
      }
    }
    for (double[] rightHandSide : rightHandSides) {
      Arrays.setAll(
          rightHandSide, rowIndex -> rightHandSide[rowIndex] / matrix[rowIndex][rowIndex]);
    }
  }
}
