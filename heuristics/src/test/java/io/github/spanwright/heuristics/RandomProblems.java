package io.github.spanwright.heuristics;

import io.github.spanwright.core.model.Link;
import io.github.spanwright.core.model.Platform;
import io.github.spanwright.core.model.PlatformBuilder;
import io.github.spanwright.core.model.Pool;
import io.github.spanwright.core.model.Problem;
import io.github.spanwright.core.model.Workflow;
import io.github.spanwright.core.model.WorkflowBuilder;
import io.github.spanwright.core.model.WorkflowBuilder.FileBuilder;
import io.github.spanwright.core.model.WorkflowBuilder.TaskBuilder;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/**
 * Generates seeded problems that each enable a random subset of the model's features. All are
 * feasible, because every task can run at site s0.
 */
public final class RandomProblems {
  private final SplittableRandom random;
  private final boolean generatesTies;
  private final List<String> sites;
  private final WorkflowBuilder workflow;

  private RandomProblems(long seed) {
    random = new SplittableRandom(seed);
    generatesTies = random.nextBoolean();
    sites = IntStream.range(0, random.nextInt(1, 7)).mapToObj(i -> "s" + i).toList();
    workflow = Workflow.builder("random-" + seed);
  }

  public static Problem of(long seed, int maxTaskCount) {
    RandomProblems generator = new RandomProblems(seed);
    Platform platform = generator.createPlatform();
    return Problem.of(
        generator.createWorkflow(generator.random.nextInt(maxTaskCount / 4, maxTaskCount + 1)),
        platform);
  }

  /**
   * Returns a problem with a few large task families, which may share files. Within a family,
   * private inputs have equal size.
   */
  public static Problem createFamilyProblem(long seed, int taskCount) {
    RandomProblems generator = new RandomProblems(seed);
    Platform platform = generator.createPlatform();
    return Problem.of(generator.createFamilyWorkflow(taskCount), platform);
  }

  private Workflow createFamilyWorkflow(int taskCount) {
    int familyCount = random.nextInt(1, 16);
    double replicaProbability = sampleFeatureProbability(0.4);
    double releaseProbability = sampleFeatureProbability(0.3);
    double siteRestrictionProbability = sampleFeatureProbability(0.3);
    double overlapProbability = sampleFeatureProbability(0.6);
    for (int familyIndex = 0; familyIndex < familyCount; familyIndex++) {
      addInputFile("shared" + familyIndex, (long) sampleValue(4e8), replicaProbability);
    }
    List<TaskBuilder> tasks =
        IntStream.range(0, taskCount).mapToObj(i -> workflow.task("t" + i)).toList();
    int[] familyByTask = random.ints(taskCount, 0, familyCount).toArray();
    for (int familyIndex = 0; familyIndex < familyCount; familyIndex++) {
      int secondFamilyIndex =
          sampleBernoulli(overlapProbability) ? random.nextInt(familyCount) : familyIndex;
      long privateInputBytes = (long) sampleValue(4e7);
      double release = sampleBernoulli(releaseProbability) ? sampleValue(200) : 0;
      List<String> allowedSites =
          sampleBernoulli(siteRestrictionProbability) ? List.of("s0", sampleSite()) : sites;
      for (int i = 0; i < taskCount; i++) {
        if (familyByTask[i] == familyIndex) {
          TaskBuilder task = tasks.get(i).work(sampleValue(40)).release(release);
          task.sites(allowedSites.toArray(String[]::new)).reads("shared" + familyIndex);
          task.reads("shared" + secondFamilyIndex)
              .reads(addInputFile("in" + i, privateInputBytes, 0));
        }
      }
    }
    return workflow.build();
  }

  /**
   * Returns a problem with two levels of {@code taskCount} tasks. Each task of the second level
   * reads up to three outputs of the first.
   */
  public static Problem createFanInProblem(long seed, int taskCount) {
    RandomProblems generator = new RandomProblems(seed);
    Platform platform = generator.createPlatform();
    return Problem.of(generator.createFanInWorkflow(taskCount), platform);
  }

  private Workflow createFanInWorkflow(int taskCount) {
    for (int i = 0; i < taskCount; i++) {
      workflow
          .task("p" + i)
          .work(sampleValue(40))
          .writes(workflow.file("out" + i, (long) sampleValue(4e7)));
    }
    for (int i = 0; i < taskCount; i++) {
      TaskBuilder task = workflow.task("c" + i).work(sampleValue(40));
      random.ints(3, 0, taskCount).forEach(parentIndex -> task.reads("out" + parentIndex));
    }
    return workflow.build();
  }

  /**
   * Returns one of three discrete values if ties are enabled, otherwise a uniform value below
   * {@code maxValue}.
   */
  private double sampleValue(double maxValue) {
    return generatesTies
        ? maxValue * random.nextInt(1, 4) / 4
        : random.nextDouble(maxValue / 20, maxValue);
  }

  private boolean sampleBernoulli(double probability) {
    return random.nextDouble() < probability;
  }

  /** Returns {@code probability} for 30% of the problems and 0 for the others. */
  private double sampleFeatureProbability(double probability) {
    return sampleBernoulli(0.3) ? probability : 0;
  }

  private String sampleSite() {
    return sites.get(random.nextInt(sites.size()));
  }

  private Platform createPlatform() {
    PlatformBuilder platform = Platform.builder().site("home").router("hub");
    double windowProbability = sampleFeatureProbability(0.5);
    int maxPoolCount = random.nextInt(1, 4);
    int maxHostCount = random.nextInt(1, 5);
    for (String site : sites) {
      Pool[] pools = new Pool[random.nextInt(1, maxPoolCount + 1)];
      for (int i = 0; i < pools.length; i++) {
        boolean isFallbackPool = i == 0 && site.equals("s0");
        Pool pool =
            Pool.of(isFallbackPool ? 2 : random.nextInt(1, maxHostCount + 1), sampleValue(4));
        pool = sampleBernoulli(windowProbability) ? pool.withFrom(sampleValue(60)) : pool;
        pools[i] =
            !isFallbackPool && sampleBernoulli(windowProbability)
                ? pool.withUntil(60 + sampleValue(400))
                : pool;
      }
      platform.site(site, pools);
    }
    addLinks(platform);
    return platform.build();
  }

  private void addLinks(PlatformBuilder platform) {
    double linkOptionProbability = sampleFeatureProbability(0.4);
    double chainProbability = sampleFeatureProbability(0.7);
    platform.link(createLink("home", "hub", linkOptionProbability));
    for (int i = 0; i < sites.size(); i++) {
      String from = i > 0 && sampleBernoulli(chainProbability) ? sites.get(i - 1) : "hub";
      platform.link(createLink(from, sites.get(i), linkOptionProbability));
      if (sampleBernoulli(linkOptionProbability)) {
        platform.link(createLink("home", sites.get(i), linkOptionProbability).asOneWay());
      }
    }
  }

  private Link createLink(String from, String to, double optionProbability) {
    Link link = Link.between(from, to, sampleValue(4e7));
    link = sampleBernoulli(optionProbability) ? link.withLatency(sampleValue(2)) : link;
    link = sampleBernoulli(optionProbability) ? link.withPerFile(sampleValue(2)) : link;
    link = sampleBernoulli(optionProbability) ? link.withBusyUntil(sampleValue(40)) : link;
    return sampleBernoulli(optionProbability) ? link.withoutContention() : link;
  }

  private Workflow createWorkflow(int taskCount) {
    boolean hasFiles = sampleBernoulli(0.75);
    double replicaProbability = sampleFeatureProbability(0.4);
    int sharedFileCount = hasFiles ? random.nextInt(1, 12) : 0;
    for (int i = 0; i < sharedFileCount; i++) {
      addInputFile("shared" + i, (long) sampleValue(4e8), replicaProbability);
    }
    TaskParameters parameters = new TaskParameters(sharedFileCount);
    List<List<Integer>> layers = new ArrayList<>();
    for (int taskIndex = 0; taskIndex < taskCount; taskIndex++) {
      int layerIndex = taskIndex * parameters.layerCount / taskCount;
      if (layerIndex == layers.size()) {
        layers.add(new ArrayList<>());
      }
      TaskBuilder builder = workflow.task("t" + taskIndex);
      layers.get(layers.size() - 1).add(taskIndex);
      configureTask(builder, parameters);
      if (hasFiles) {
        addFiles(builder, taskIndex, parameters, replicaProbability);
      }
      if (layers.size() > 1) {
        addParents(builder, layers.get(layers.size() - 2), hasFiles);
      }
    }
    return workflow.build();
  }

  /** The distribution parameters for the tasks of one problem. */
  private final class TaskParameters {
    final int sharedFileCount;
    final int layerCount = sampleBernoulli(0.35) ? random.nextInt(2, 4) : 1;
    final int sharedReadCount = random.nextInt(0, 4);
    final double matrixProbability;
    final double siteRestrictionProbability = sampleFeatureProbability(0.3);
    final double releaseProbability = sampleFeatureProbability(0.3);
    final double multicoreProbability = sampleFeatureProbability(0.1);
    final double zeroCostProbability = sampleFeatureProbability(0.2);
    final boolean hasPrivateInputs = random.nextBoolean();
    final boolean hasUniformInputSize = random.nextBoolean();

    TaskParameters(int sharedFileCount) {
      this.sharedFileCount = sharedFileCount;
      matrixProbability =
          sharedFileCount == 0 && sampleBernoulli(0.7)
              ? 1 - sampleFeatureProbability(0.3)
              : sampleFeatureProbability(0.2);
    }
  }

  private void configureTask(TaskBuilder task, TaskParameters parameters) {
    if (sampleBernoulli(parameters.matrixProbability)) {
      List<String> allowedSites =
          sites.stream()
              .filter(
                  site ->
                      site.equals("s0") || !sampleBernoulli(parameters.siteRestrictionProbability))
              .toList();
      task.times(
          allowedSites,
          allowedSites.stream().mapToDouble(site -> sampleWork(parameters)).toArray());
    } else {
      task.work(sampleWork(parameters));
      if (sampleBernoulli(parameters.siteRestrictionProbability)) {
        task.sites("s0", sampleSite());
      }
    }
    if (sampleBernoulli(parameters.releaseProbability)) {
      task.release(sampleValue(200));
    }
    if (sampleBernoulli(parameters.multicoreProbability)) {
      task.cores(2);
    }
  }

  private double sampleWork(TaskParameters parameters) {
    return sampleBernoulli(parameters.zeroCostProbability) ? 0 : sampleValue(40);
  }

  private void addFiles(
      TaskBuilder builder, int taskIndex, TaskParameters parameters, double replicaProbability) {
    for (int i = 0; i < parameters.sharedReadCount; i++) {
      builder.reads("shared" + random.nextInt(parameters.sharedFileCount));
    }
    if (parameters.hasPrivateInputs) {
      long bytes = parameters.hasUniformInputSize ? 5_000_000 : (long) sampleValue(4e7);
      builder.reads(
          addInputFile(
              "in" + taskIndex,
              sampleBernoulli(parameters.zeroCostProbability) ? 0 : bytes,
              replicaProbability));
    }
    FileBuilder output =
        workflow.file(
            "out" + taskIndex,
            sampleBernoulli(parameters.zeroCostProbability) ? 0 : (long) sampleValue(4e7));
    builder.writes(sampleBernoulli(0.7) ? output.deliverTo("home") : output);
  }

  private FileBuilder addInputFile(String id, long bytes, double replicaProbability) {
    FileBuilder file = workflow.file(id, bytes);
    if (sampleBernoulli(replicaProbability)) {
      file.at(sampleSite(), random.nextBoolean() ? 0 : sampleValue(40));
      if (random.nextBoolean()) {
        file.at("home");
      }
    }
    return sampleBernoulli(replicaProbability / 4) ? file.deliverTo(sampleSite()) : file;
  }

  /**
   * Adds one or two parents. With ties there are at most three candidates, so that intermediate
   * files are shared.
   */
  private void addParents(TaskBuilder builder, List<Integer> previousLayer, boolean hasFiles) {
    int candidateCount = generatesTies ? Math.min(3, previousLayer.size()) : previousLayer.size();
    for (int i = random.nextInt(1, 3); i > 0; i--) {
      int parentIndex = previousLayer.get(random.nextInt(candidateCount));
      if (hasFiles && sampleBernoulli(0.8)) {
        builder.reads("out" + parentIndex);
      } else {
        builder.after("t" + parentIndex);
      }
    }
  }
}
