package io.github.spanwright.datasets.generator;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Generates the CyberShake ruptures of site LGU, fitted to the totals in chapter 6 of Espinosa's
 * thesis.
 *
 * <p>A rupture of size k has 2k² variations. Its file sizes and run times are powers of k times
 * lognormal noise, scaled so that their means equal those of the thesis for any rupture count.
 * Ruptures are returned in random order.
 */
public final class RuptureGenerator {
  /** The number of ruptures at site LGU. */
  public static final int LGU_RUPTURE_COUNT = 5_939;

  private static final int LGU_VARIATION_COUNT = 405_378;

  /** The number of ruptures of each size, starting at size 1. */
  private static final int[] COUNT_BY_SIZE = {
    1248, 1230, 1208, 622, 352, 300, 206, 149, 112, 85, 69, 55, 46, 38, 32, 28, 24, 21, 18, 16, 14,
    13, 11, 10, 9, 8, 8, 7
  };

  private static final double SUB_SGT_BYTES_PER_RUPTURE = 163.43e6;
  private static final double VARIATION_BYTES_PER_JOB = 4.09e6;
  private static final double SEISPEAK_SECONDS = 175.12;
  private static final double EXTRACT_SECONDS = 73.35;
  private static final double MAX_EXTRACT_SECONDS = 1181;
  private static final double GROWTH_EXPONENT = 1.1;
  private static final double VARIATION_GROWTH_EXPONENT = 1.41381;
  private static final double RUPTURE_SIGMA = 0.15;
  private static final double RUN_TIME_SIGMA = 0.1;

  private RuptureGenerator() {}

  /** Generates {@code ruptureCount} ruptures with the size distribution of LGU. */
  public static List<Rupture> generateNoisy(int ruptureCount, long seed) {
    SeededRandom random = new SeededRandom(seed);
    return createNoisyRuptures(random.shuffleInPlace(computeSizeQuantiles(ruptureCount)), random);
  }

  /**
   * Generates the ruptures of {@link #generateNoisy}, with every file size and run time equal to
   * its mean.
   */
  public static List<Rupture> generateFlat(int ruptureCount, long seed) {
    return Arrays.stream(new SeededRandom(seed).shuffleInPlace(computeSizeQuantiles(ruptureCount)))
        .mapToObj(RuptureGenerator::createMeanRupture)
        .toList();
  }

  /**
   * Samples at least one complete rupture, with approximately {@code variationCount} variations in
   * total.
   */
  public static List<Rupture> sampleRuptures(int variationCount, long seed) {
    GeneratorLimits.requireAtMost(variationCount, GeneratorLimits.MAX_TASK_COUNT, "tasks");
    SeededRandom random = new SeededRandom(seed);
    int[] sizes =
        random.shuffleInPlace(
            computeSizeQuantiles(
                Math.max(
                    LGU_RUPTURE_COUNT,
                    (int) ((long) variationCount * LGU_RUPTURE_COUNT / LGU_VARIATION_COUNT))));
    int selectedCount = 0;
    int remainingVariationCount = Math.max(variationCount, countVariations(1));
    for (int i = 0; i < sizes.length; i++) {
      if (countVariations(sizes[i]) <= remainingVariationCount) {
        remainingVariationCount -= countVariations(sizes[i]);
        sizes[selectedCount++] = sizes[i];
      }
    }
    return createNoisyRuptures(Arrays.copyOf(sizes, selectedCount), random);
  }

  /**
   * Returns evenly spaced quantiles of the LGU sizes, which preserves the distribution for any
   * {@code ruptureCount}.
   */
  private static int[] computeSizeQuantiles(int ruptureCount) {
    GeneratorLimits.requireAtMost(
        (long) ruptureCount * LGU_VARIATION_COUNT / LGU_RUPTURE_COUNT,
        GeneratorLimits.MAX_TASK_COUNT,
        "tasks");
    int[] sizes = new int[ruptureCount];
    int size = 0;
    int cumulativeCount = 0;
    for (int i = 0; i < ruptureCount; i++) {
      while ((i + 0.5) * LGU_RUPTURE_COUNT / ruptureCount >= cumulativeCount) {
        cumulativeCount += COUNT_BY_SIZE[size++];
      }
      sizes[i] = size;
    }
    return sizes;
  }

  private static int countVariations(int size) {
    return 2 * size * size;
  }

  private static Rupture createMeanRupture(int size) {
    double[] seispeakSeconds = new double[countVariations(size)];
    Arrays.fill(seispeakSeconds, SEISPEAK_SECONDS);
    return new Rupture(
        (long) SUB_SGT_BYTES_PER_RUPTURE,
        (long) VARIATION_BYTES_PER_JOB,
        EXTRACT_SECONDS,
        seispeakSeconds);
  }

  private static List<Rupture> createNoisyRuptures(int[] sizes, SeededRandom random) {
    int ruptureCount = sizes.length;
    double[] subSgtBytes = new double[ruptureCount];
    double[] variationBytes = new double[ruptureCount];
    double[] extractSeconds = new double[ruptureCount];
    double[][] seispeakSeconds = new double[ruptureCount][];
    double jobCount = 0;
    double variationSum = 0;
    double seispeakSum = 0;
    for (int i = 0; i < ruptureCount; i++) {
      double noise = random.nextLognormal(RUPTURE_SIGMA);
      subSgtBytes[i] = StrictMath.pow(sizes[i], GROWTH_EXPONENT) * noise;
      variationBytes[i] = StrictMath.pow(sizes[i], VARIATION_GROWTH_EXPONENT) * noise;
      extractSeconds[i] = subSgtBytes[i] * random.nextLognormal(RUN_TIME_SIGMA);
      seispeakSeconds[i] = new double[countVariations(sizes[i])];
      for (int jobIndex = 0; jobIndex < seispeakSeconds[i].length; jobIndex++) {
        seispeakSeconds[i][jobIndex] = subSgtBytes[i] * random.nextLognormal(RUN_TIME_SIGMA);
      }
      jobCount += seispeakSeconds[i].length;
      variationSum += variationBytes[i] * seispeakSeconds[i].length;
      seispeakSum += sumValues(seispeakSeconds[i]);
    }
    scaleValues(subSgtBytes, SUB_SGT_BYTES_PER_RUPTURE * ruptureCount / sumValues(subSgtBytes));
    scaleValues(variationBytes, VARIATION_BYTES_PER_JOB * jobCount / variationSum);
    fitExtractTimes(extractSeconds);
    List<Rupture> ruptures = new ArrayList<>(ruptureCount);
    for (int i = 0; i < ruptureCount; i++) {
      scaleValues(seispeakSeconds[i], SEISPEAK_SECONDS * jobCount / seispeakSum);
      ruptures.add(
          new Rupture(
              Math.round(subSgtBytes[i]),
              Math.round(variationBytes[i]),
              extractSeconds[i],
              seispeakSeconds[i]));
    }
    return ruptures;
  }

  /**
   * Alternately scales to the target mean and caps at {@code MAX_EXTRACT_SECONDS} until the mean
   * converges.
   */
  private static void fitExtractTimes(double[] seconds) {
    double total = EXTRACT_SECONDS * seconds.length;
    do {
      scaleValues(seconds, total / sumValues(seconds));
      Arrays.setAll(seconds, i -> Math.min(seconds[i], MAX_EXTRACT_SECONDS));
    } while (sumValues(seconds) < total * (1 - 1e-9));
  }

  /** Sums in index order, for reproducibility; the summation order of a stream is unspecified. */
  private static double sumValues(double[] values) {
    double sum = 0;
    for (double value : values) {
      sum += value;
    }
    return sum;
  }

  private static void scaleValues(double[] values, double factor) {
    for (int i = 0; i < values.length; i++) {
      values[i] *= factor;
    }
  }
}
