package io.github.spanwright.datasets.generator;

/** One CyberShake earthquake rupture, with the file sizes and run times of its variations' jobs. */
public final class Rupture {
  private final long subSgtBytes;
  private final long variationBytes;
  private final double extractWork;
  private final double[] seispeakWork;

  Rupture(long subSgtBytes, long variationBytes, double extractWork, double[] seispeakWork) {
    this.subSgtBytes = subSgtBytes;
    this.variationBytes = variationBytes;
    this.extractWork = extractWork;
    this.seispeakWork = seispeakWork;
  }

  public int getVariationCount() {
    return seispeakWork.length;
  }

  /** Returns the size of the part of the strain Green tensor (SGT) that all variations read. */
  public long getSubSgtBytes() {
    return subSgtBytes;
  }

  /** Returns the size of the file that describes one variation. */
  public long getVariationBytes() {
    return variationBytes;
  }

  /** Returns the time to extract the subSGT from the full tensor, in seconds. */
  public double getExtractWork() {
    return extractWork;
  }

  /** Returns the time to compute a variation's seismogram and its peak, in seconds. */
  public double getSeispeakWork(int variationIndex) {
    return seispeakWork[variationIndex];
  }
}
