package io.github.spanwright.datasets;

import io.github.spanwright.core.model.Platform;
import io.github.spanwright.core.model.Problem;
import io.github.spanwright.core.naming.Registry;
import io.github.spanwright.core.naming.Variant;
import io.github.spanwright.datasets.generator.CyberShakeMap;
import io.github.spanwright.datasets.generator.ZeoliteGenerator;
import java.util.List;

/** Registers the datasets that consist of several workflows. */
final class MultiWorkflowDatasetCatalog {
  private MultiWorkflowDatasetCatalog() {}

  static List<Registry.Entry<Dataset>> createEntries() {
    return List.of(
        new Registry.Entry<>(
            "cybershake-map",
            List.of("sites", "ruptures"),
            "CyberShake at several sites, from 400-core SGT jobs to zip jobs",
            MultiWorkflowDatasetCatalog::generateHazardMap),
        new Registry.Entry<>(
            "zeolite",
            List.of("jobs"),
            "a million jobs: chains of five of 2 h, each with a check at home",
            MultiWorkflowDatasetCatalog::generateZeolite));
  }

  private static Problem generateHazardMap(Variant variant, LoadOptions options) {
    DatasetCatalog.rejectMachinesOption(variant, options);
    Platform platform = Platforms.load(options.platform().orElse("osg-20-teragrid"));
    int siteCount = variant.integer("sites", 4, 1);
    int ruptureCount = DatasetCatalog.scaleCount(variant.integer("ruptures", 300, 1), options);
    return DatasetCatalog.createProblem(
        variant,
        CyberShakeMap.createWorkflow(siteCount, ruptureCount, platform, options.seed()),
        platform);
  }

  private static Problem generateZeolite(Variant variant, LoadOptions options) {
    DatasetCatalog.rejectMachinesOption(variant, options);
    Platform platform = Platforms.load(options.platform().orElse("teragrid-7"));
    ZeoliteGenerator generator =
        new ZeoliteGenerator(
            DatasetCatalog.scaleCount(ZeoliteGenerator.DEFAULT_MEMBER_COUNT, options),
            variant.integer("jobs", 5, 1));
    return DatasetCatalog.createProblem(
        variant, generator.createWorkflow(platform, options.seed()), platform);
  }
}
