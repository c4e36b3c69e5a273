package io.github.spanwright.datasets.generator;

import io.github.spanwright.core.model.Problem;
import io.github.spanwright.datasets.format.matrix.MatrixBuilder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * One of the twelve classes of range-based ETC matrices in Braun et al. (JPDC 2001). A task's time
 * on a machine is its baseline, uniform from 1 to 3,000 or 100, times a factor, uniform from 1 to
 * 1,000 or 10.
 *
 * @param highTaskHeterogeneity whether baselines use the wide range
 * @param highMachineHeterogeneity whether factors use the wide range
 */
public record EtcClass(
    Consistency consistency, boolean highTaskHeterogeneity, boolean highMachineHeterogeneity) {
  /**
   * Whether the machine speed order is the same for all tasks: on all columns, on the even columns,
   * or on none.
   */
  public enum Consistency {
    CONSISTENT("consistent"),
    SEMI_CONSISTENT("semi-consistent"),
    INCONSISTENT("inconsistent");

    private final String label;

    Consistency(String label) {
      this.label = label;
    }
  }

  public static List<EtcClass> listAll() {
    List<EtcClass> classes = new ArrayList<>();
    for (Consistency consistency : Consistency.values()) {
      for (boolean highTaskHeterogeneity : List.of(true, false)) {
        classes.add(new EtcClass(consistency, highTaskHeterogeneity, true));
        classes.add(new EtcClass(consistency, highTaskHeterogeneity, false));
      }
    }
    return classes;
  }

  /**
   * Returns the dataset name, such as {@code etc-c-hilo} for consistent, high task and low machine
   * heterogeneity.
   */
  public String getName() {
    return "etc-"
        + consistency.label.charAt(0)
        + "-"
        + (highTaskHeterogeneity ? "hi" : "lo")
        + (highMachineHeterogeneity ? "hi" : "lo");
  }

  public String getSummary() {
    return consistency.label
        + " matrix; task heterogeneity "
        + (highTaskHeterogeneity ? "high" : "low")
        + ", machine heterogeneity "
        + (highMachineHeterogeneity ? "high" : "low");
  }

  public Problem generateProblem(String name, int taskCount, int machineCount, long seed) {
    MatrixBuilder.requireSize(taskCount, machineCount);
    MatrixBuilder matrix = new MatrixBuilder(name, machineCount);
    SeededRandom random = new SeededRandom(seed);
    double[] row = new double[machineCount];
    for (int taskIndex = 0; taskIndex < taskCount; taskIndex++) {
      double baseline = random.nextUniform(1, highTaskHeterogeneity ? 3000 : 100);
      for (int machineIndex = 0; machineIndex < machineCount; machineIndex++) {
        row[machineIndex] = baseline * random.nextUniform(1, highMachineHeterogeneity ? 1000 : 10);
      }
      if (consistency == Consistency.CONSISTENT) {
        Arrays.sort(row);
      } else if (consistency == Consistency.SEMI_CONSISTENT) {
        sortEvenColumns(row);
      }
      matrix.addTask(row);
    }
    return Problem.of(matrix.buildWorkflow(), matrix.getPlatform());
  }

  private static void sortEvenColumns(double[] row) {
    double[] evenColumns = new double[(row.length + 1) / 2];
    Arrays.setAll(evenColumns, i -> row[2 * i]);
    Arrays.sort(evenColumns);
    for (int i = 0; i < evenColumns.length; i++) {
      row[2 * i] = evenColumns[i];
    }
  }
}
