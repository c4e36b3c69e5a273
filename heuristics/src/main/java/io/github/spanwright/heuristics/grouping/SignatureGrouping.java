package io.github.spanwright.heuristics.grouping;

import io.github.spanwright.core.internal.collect.Adjacency;
import io.github.spanwright.core.schedule.Progress;
import it.unimi.dsi.fastutil.HashCommon;
import it.unimi.dsi.fastutil.ints.Int2IntOpenCustomHashMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntHash;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.Arrays;

/** Groups items by signature, a list of {@code long} values, without storing the signatures. */
public final class SignatureGrouping {
  private SignatureGrouping() {}

  /** Writes an item's signature into an empty list. */
  @FunctionalInterface
  public interface SignatureWriter {
    void writeSignature(int item, LongArrayList signature);
  }

  /**
   * Returns the group index of each item. Groups are numbered from 0 in order of first appearance.
   */
  public static int[] assignGroupIndexes(int[] items, SignatureWriter signatureWriter) {
    int[] groupIndexes = new int[items.length];
    if (items.length < 2) {
      return groupIndexes;
    }
    SignatureHashStrategy hashStrategy = new SignatureHashStrategy(items, signatureWriter);
    Int2IntOpenCustomHashMap groupIndexByKey = new Int2IntOpenCustomHashMap(hashStrategy);
    for (int i = 0; i < items.length; i++) {
      Progress.throwIfInterrupted();
      boolean equalsPrevious = hashStrategy.advanceTo(i);
      groupIndexes[i] =
          equalsPrevious
              ? groupIndexes[i - 1]
              : groupIndexByKey.computeIfAbsent(i + 1, key -> groupIndexByKey.size());
    }
    return groupIndexes;
  }

  /** Returns one row for each distinct signature, with its items in input order. */
  public static Adjacency groupBySignature(int[] items, SignatureWriter signatureWriter) {
    int[] groupIndexes = assignGroupIndexes(items, signatureWriter);
    int groupCount = Arrays.stream(groupIndexes).max().orElse(-1) + 1;
    Progress.throwIfInterrupted();
    return Adjacency.of(groupCount, items.length, i -> groupIndexes[i], i -> items[i]);
  }

  /**
   * Hashes and compares items by signature. A key is the item's position plus 1, because the map
   * reserves the key 0.
   */
  private static final class SignatureHashStrategy implements IntHash.Strategy {
    private final int[] items;
    private final SignatureWriter signatureWriter;
    private final IntArrayList hashes = IntArrayList.of(0);
    private LongArrayList currentSignature = new LongArrayList();
    private LongArrayList previousSignature = new LongArrayList();
    private final LongArrayList scratchSignature = new LongArrayList();

    SignatureHashStrategy(int[] items, SignatureWriter signatureWriter) {
      this.items = items;
      this.signatureWriter = signatureWriter;
    }

    /**
     * Advances to the item at {@code position} and returns whether its signature equals that of the
     * previous item.
     */
    boolean advanceTo(int position) {
      LongArrayList reusableBuffer = previousSignature;
      previousSignature = currentSignature;
      currentSignature = computeSignature(position, reusableBuffer);
      long hash = 0;
      for (int i = 0; i < currentSignature.size(); i++) {
        hash = HashCommon.mix(hash + currentSignature.getLong(i) + 1);
      }
      hashes.add(Long.hashCode(hash));
      return position > 0 && currentSignature.equals(previousSignature);
    }

    @Override
    public int hashCode(int key) {
      return hashes.getInt(key);
    }

    /**
     * Compares two keys. The map only compares the current item with an earlier item, or a key with
     * 0.
     */
    @Override
    public boolean equals(int firstKey, int secondKey) {
      if (firstKey == secondKey || firstKey == 0 || secondKey == 0) {
        return firstKey == secondKey;
      }
      return hashCode(firstKey) == hashCode(secondKey)
          && currentSignature.equals(
              computeSignature(Math.min(firstKey, secondKey) - 1, scratchSignature));
    }

    private LongArrayList computeSignature(int position, LongArrayList signature) {
      signature.clear();
      signatureWriter.writeSignature(items[position], signature);
      return signature;
    }
  }
}
