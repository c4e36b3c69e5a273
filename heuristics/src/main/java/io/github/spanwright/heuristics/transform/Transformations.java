package io.github.spanwright.heuristics.transform;

import io.github.spanwright.core.BadInputException;
import io.github.spanwright.core.naming.Registry;
import io.github.spanwright.core.naming.Variant;
import java.util.List;
import java.util.function.Function;

/**
 * The registry of built-in transformations.
 *
 * <pre>
 * {@code Transformed result = Transformations.named("fuse,cluster-input[size=20]").apply(problem);}
 * </pre>
 */
public final class Transformations {
  private static final Registry<Function<Variant, Transformation>> REGISTRY =
      new Registry<>(
          "transformation",
          List.of(
              createEntry(
                  "cluster",
                  List.of("size", "count", "type"),
                  "merges consecutive tasks of one level and type, as Pegasus does",
                  variant ->
                      HorizontalClustering.ofLevel(
                          variant, ClusterPartitioners.createByCount(variant))),
              createEntry(
                  "cluster-runtime",
                  List.of("seconds", "count", "type"),
                  "packs tasks of one level and type by run time, as Pegasus does",
                  variant ->
                      HorizontalClustering.ofLevel(
                          variant, ClusterPartitioners.createByWork(variant))),
              createEntry(
                  "cluster-input",
                  List.of("size", "count", "seconds", "type"),
                  "merges tasks of one level and type that share their largest shared input",
                  variant ->
                      HorizontalClustering.ofSharedInput(
                          variant, ClusterPartitioners.createByCountOrWork(variant))),
              createEntry(
                  "fuse",
                  List.of("first", "then"),
                  "merges each chain of tasks into one",
                  variant ->
                      new ChainFusion(
                          new TypeFilter(variant, "first"), new TypeFilter(variant, "then"))),
              createEntry(
                  "recompute",
                  List.of("type"),
                  "runs a file's writer again in each reader, instead of transferring the file",
                  variant -> new ProducerRecomputation(new TypeFilter(variant, "type")))));

  private Transformations() {}

  /** {@return the registry of built-in transformations} */
  public static Registry<Function<Variant, Transformation>> getRegistry() {
    return REGISTRY;
  }

  /**
   * {@return the composition of the named transformations, applied from left to right}
   *
   * @param variantList a comma-separated list such as {@code fuse,cluster[size=5]}
   * @throws BadInputException if the list is empty or contains an unknown name or option
   */
  public static Transformation named(String variantList) {
    return Variant.splitList(variantList).stream()
        .map(Variant::parse)
        .map(variant -> REGISTRY.resolveFactory(variant).apply(variant))
        .reduce(Transformation::andThen)
        .orElseThrow(
            () ->
                new BadInputException(
                    "no transformation is named; choose from "
                        + String.join(", ", REGISTRY.getNames())));
  }

  private static Registry.Entry<Function<Variant, Transformation>> createEntry(
      String name,
      List<String> optionKeys,
      String summary,
      Function<Variant, Transformation> factory) {
    return new Registry.Entry<>(name, optionKeys, summary, factory);
  }
}
