package io.github.spanwright.datasets.format.pegasus;

import io.github.spanwright.core.BadInputException;
import io.github.spanwright.core.internal.text.NameSuggestions;
import io.github.spanwright.core.model.Platform;
import io.github.spanwright.core.model.StandardStream;
import io.github.spanwright.datasets.format.assembly.FileUsageTable;
import io.github.spanwright.datasets.format.assembly.ParsedWorkflow;
import io.github.spanwright.datasets.text.ErrorExcerpt;
import io.github.spanwright.datasets.text.InputFile;
import java.io.IOException;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Reads the YAML workflows of Pegasus 5. */
public final class PegasusYamlReader {
  private static final Pattern TOP_LEVEL_KEY =
      Pattern.compile(
          "(?m)^[\"']?(pegasus[\"']?: +[\"']?\\d|jobs[\"']?:\\s+[-\\[#]|jobDependencies[\"']?:\\s)");

  private final ParsedWorkflow parsedWorkflow;
  private final PegasusJobCollector jobCollector;

  private PegasusYamlReader(String name, Optional<Platform> platform) {
    parsedWorkflow = new ParsedWorkflow(name);
    jobCollector = new PegasusJobCollector(parsedWorkflow, platform);
  }

  public static boolean matchesFormat(String filePrefix) {
    return TOP_LEVEL_KEY.matcher(filePrefix).find();
  }

  public static ParsedWorkflow read(
      InputFile file, Optional<Platform> platform, Consumer<String> notices) throws IOException {
    PegasusYamlReader reader = new PegasusYamlReader(file.getFileName(), platform);
    VariableExpandingReader expandingReader =
        new VariableExpandingReader(file.getReader(), System.getenv());
    YamlInput.read(
        expandingReader,
        (key, value) -> value.runWithLineContext(() -> reader.readTopLevelEntry(key, value)));
    expandingReader.reportExpansions(notices);
    return reader.jobCollector.resolveJobs();
  }

  private void readTopLevelEntry(String key, YamlNode value) {
    switch (key) {
      case "pegasus" -> requireVersion(value.getText());
      case "jobs" -> readJob(value);
      case "profiles" ->
          jobCollector.setWorkflowProfiles(
              readProfiles(new YamlNode(value.lineNumber(), Map.of(key, value))));
      case "siteCatalog" -> value.getChild("sites").getList().forEach(this::readSite);
      case "jobDependencies" -> readDependencies(value);
      case "transformationCatalog" ->
          value.getChild("transformations").getList().forEach(this::readTransformation);
      case "replicaCatalog" -> value.getChild("replicas").getList().forEach(this::readReplica);
      default -> {}
    }
  }

  private static void requireVersion(String version) {
    if (!version.matches("5(\\..*)?")) {
      throw new BadInputException(
          "the Pegasus version is " + ErrorExcerpt.of(version) + "; only 5 is read");
    }
  }

  private void readJob(YamlNode job) {
    int taskIndex = parsedWorkflow.addTask(job.lineNumber());
    parsedWorkflow.setTaskId(taskIndex, job.getRequiredText("id"));
    String originalId = job.getChild("metadata").getChild(PegasusJobCollector.ID_KEY).getText();
    if (!originalId.isEmpty()) {
      parsedWorkflow.renameTask(taskIndex, originalId);
    }
    for (YamlNode fileUse : job.getChild("uses").getList()) {
      fileUse.runWithLineContext(
          () ->
              jobCollector.addUse(
                  taskIndex,
                  fileUse.getRequiredText("lfn"),
                  fileUse.getRequiredText("type"),
                  readSize(fileUse)));
      if (!fileUse.getChild("type").getText().matches("(?i)input|none")) {
        jobCollector.setOutputFlags(
            fileUse.getRequiredText("lfn"),
            fileUse.getChild("stageOut").getText(),
            fileUse.getChild("registerReplica").getText());
      }
    }
    String jobType = job.getChild("type").getText();
    switch (jobType) {
      case "job", "" -> {
        // Pegasus joins the elements with spaces, so one element may contain several arguments.
        String arguments =
            job.getChild("arguments").getList().stream()
                .map(YamlNode::getText)
                .collect(Collectors.joining(" "));
        Map<StandardStream, String> redirections = new EnumMap<>(StandardStream.class);
        for (StandardStream stream : StandardStream.values()) {
          redirections.put(stream, job.getChild(stream.getKey()).getText());
        }
        redirections.values().removeIf(String::isEmpty);
        jobCollector.addJob(
            taskIndex, readTransformationKey(job), arguments, redirections, readProfiles(job));
      }
      case "pegasusWorkflow", "condorWorkflow", "dax", "dag" ->
          jobCollector.addSubWorkflow(taskIndex, readProfiles(job));
      default ->
          throw NameSuggestions.createUnknownNameException(
              "job type", jobType, List.of("job", "pegasusWorkflow", "condorWorkflow"));
    }
  }

  private void readDependencies(YamlNode entry) {
    int parentIndex =
        parsedWorkflow.createReference(entry.getRequiredText("id"), entry.lineNumber());
    for (YamlNode child : entry.getChild("children").getList()) {
      parsedWorkflow.addEdge(
          parentIndex, parsedWorkflow.createReference(child.getText(), child.lineNumber()));
    }
  }

  private void readTransformation(YamlNode entry) {
    List<PegasusJobCollector.CatalogEntry> siteEntries =
        entry.getChild("sites").getList().stream()
            .map(
                site ->
                    new PegasusJobCollector.CatalogEntry(
                        site.getChild("name").getText(),
                        site.getChild("pfn").getText(),
                        site.getChild("type").getText().equalsIgnoreCase("stageable"),
                        site.getChild("container").getText(),
                        readProfiles(site)))
            .toList();
    jobCollector.addTransformation(readTransformationKey(entry), readProfiles(entry), siteEntries);
  }

  private void readSite(YamlNode site) {
    JobProfiles siteProfiles = readProfiles(site);
    if (!siteProfiles.equals(JobProfiles.NONE)) {
      jobCollector.setSiteProfiles(site.getRequiredText("name"), siteProfiles);
    }
  }

  private void readReplica(YamlNode entry) {
    for (YamlNode location : entry.getChild("pfns").getList()) {
      parsedWorkflow
          .getFileUsage()
          .addLocation(
              entry.getRequiredText("lfn"),
              location.getChild("site").getText(),
              location.getRequiredText("pfn"));
    }
    long sizeBytes = readSize(entry);
    if (sizeBytes != FileUsageTable.NO_SIZE) {
      parsedWorkflow.getFileUsage().declareFile(entry.getRequiredText("lfn"), sizeBytes);
    }
  }

  private long readSize(YamlNode file) {
    String sizeText = file.getChild("size").getText();
    return jobCollector.parseSize(
        sizeText.isEmpty() ? file.getChild("metadata").getChild("size").getText() : sizeText);
  }

  private static PegasusJobCollector.TransformationKey readTransformationKey(YamlNode entry) {
    return new PegasusJobCollector.TransformationKey(
        entry.getChild("namespace").getText(),
        entry.getRequiredText("name"),
        entry.getChild("version").getText());
  }

  private static JobProfiles readProfiles(YamlNode entry) {
    JobProfiles profiles = JobProfiles.NONE;
    for (String namespace : List.of("metadata", "condor", "pegasus", "env")) {
      YamlNode values =
          (namespace.equals("metadata") ? entry : entry.getChild("profiles")).getChild(namespace);
      for (Map.Entry<String, YamlNode> profile : values.getMap().entrySet()) {
        try {
          profiles =
              profile.getValue().value() instanceof String text
                  ? profiles.withProfile(namespace, profile.getKey(), text)
                  : profiles;
        } catch (BadInputException e) {
          throw profile.getValue().createError(e.getMessage());
        }
      }
    }
    return profiles;
  }
}
