package io.github.spanwright.datasets;

import io.github.spanwright.core.BadInputException;
import io.github.spanwright.core.model.Platform;
import io.github.spanwright.core.model.Problem;
import io.github.spanwright.core.naming.Registry;
import io.github.spanwright.core.naming.Variant;
import io.github.spanwright.datasets.generator.CyberShakeStream;
import io.github.spanwright.datasets.generator.RandomStreamGenerator;
import io.github.spanwright.datasets.generator.Rupture;
import io.github.spanwright.datasets.generator.RuptureGenerator;
import io.github.spanwright.datasets.generator.ScamPipelineGenerator;
import java.util.ArrayList;
import java.util.List;

/** Registers the streaming datasets, whose workflows run once per frame. */
final class StreamingDatasetCatalog {
  private StreamingDatasetCatalog() {}

  static List<Registry.Entry<Dataset>> createEntries() {
    List<Registry.Entry<Dataset>> entries = new ArrayList<>();
    entries.add(
        new Registry.Entry<>(
            "cybershake-stream",
            List.of("hosts"),
            "a stream of CyberShake: 300 variations per frame, on 4 hosts at each of 20 sites",
            StreamingDatasetCatalog::generateCyberShakeStream));
    entries.add(
        new Registry.Entry<>(
            "scam",
            List.of("days"),
            "a stream of climate experiments: 12 modules on 12 workstations",
            StreamingDatasetCatalog::generateScam));
    for (RandomStreamGenerator generator : RandomStreamGenerator.listAll()) {
      entries.add(
          new Registry.Entry<>(
              generator.getName(),
              List.of(),
              generator.getSummary(),
              (variant, options) -> generateRandomStream(generator, options)));
    }
    return entries;
  }

  private static Problem generateCyberShakeStream(Variant variant, LoadOptions options) {
    DatasetCatalog.rejectMachinesOption(variant, options);
    int hostCount =
        variant.integer("hosts", options.platform().isEmpty() ? 4 : Integer.MAX_VALUE, 1);
    Platform platform =
        CyberShakeStream.limitPoolSizes(
            Platforms.load(options.platform().orElse("osg-20")), hostCount);
    List<Rupture> ruptures =
        RuptureGenerator.sampleRuptures(DatasetCatalog.scaleCount(300, options), options.seed());
    return DatasetCatalog.createProblem(
        variant,
        CyberShakeStream.createWorkflow(ruptures, DatasetCatalog.getHomeSiteId(platform)),
        platform);
  }

  private static Problem generateScam(Variant variant, LoadOptions options) {
    DatasetCatalog.rejectMachinesOption(variant, options);
    Platform platform =
        options.platform().map(Platforms::load).orElseGet(ScamPipelineGenerator::createPlatform);
    int dayCount = DatasetCatalog.scaleCount(variant.integer("days", 10, 1), options);
    String viewerSiteId = platform.getSiteId(platform.getSiteCount() - 1);
    return DatasetCatalog.createProblem(
        variant, ScamPipelineGenerator.createWorkflow(dayCount, viewerSiteId), platform);
  }

  private static Problem generateRandomStream(
      RandomStreamGenerator generator, LoadOptions options) {
    if (options.platform().isPresent()
        || options.scale().isPresent()
        || options.machines().isPresent()) {
      throw new BadInputException(
          generator.getName()
              + " has its own size and nodes; leave out --scale, --platform and --machines");
    }
    return generator.generateProblem(options.seed());
  }
}
