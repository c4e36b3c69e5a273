package io.github.spanwright.datasets.format.pegasus;

import io.github.spanwright.core.BadInputException;
import io.github.spanwright.datasets.text.ErrorExcerpt;
import io.github.spanwright.datasets.text.InputLimits;
import io.github.spanwright.datasets.text.TokenLengthLimitingReader;
import java.io.IOException;
import java.io.Reader;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.events.AliasEvent;
import org.snakeyaml.engine.v2.events.Event;
import org.snakeyaml.engine.v2.events.NodeEvent;
import org.snakeyaml.engine.v2.events.ScalarEvent;
import org.snakeyaml.engine.v2.exceptions.Mark;
import org.snakeyaml.engine.v2.exceptions.MarkedYamlEngineException;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;
import org.snakeyaml.engine.v2.parser.ParserImpl;
import org.snakeyaml.engine.v2.scanner.StreamReader;

/**
 * Reads a top-level YAML mapping and streams its sequences one element at a time, without loading
 * them into memory.
 */
final class YamlInput {
  /**
   * Aliases may expand to this many characters plus {@link #MAX_EXPANSION_FACTOR} times the
   * characters read.
   */
  private static final long BASE_EXPANSION_LIMIT = 1_000_000;

  private static final long MAX_EXPANSION_FACTOR = 20;
  private static final Set<String> NULL_LITERALS = Set.of("null", "~");

  private final TokenLengthLimitingReader reader;
  private final Iterator<Event> events;
  private final Map<String, AnchoredNode> anchors = new HashMap<>();
  private long sourceLength;
  private long expandedLength;
  private int lineNumber = 1;

  private record AnchoredNode(YamlNode node, long size) {}

  private YamlInput(TokenLengthLimitingReader reader) {
    this.reader = reader;
    // The parser copies all of an unfinished value whenever it refills its buffer.
    LoadSettings settings =
        LoadSettings.builder()
            .setCodePointLimit(Integer.MAX_VALUE)
            .setBufferSize(TokenLengthLimitingReader.BUFFER_CHARS)
            .build();
    events = new ParserImpl(settings, new StreamReader(settings, reader));
  }

  /**
   * Passes each top-level key to {@code entryConsumer} with its value, or once with each element if
   * the value is a sequence.
   */
  static void read(Reader source, BiConsumer<String, YamlNode> entryConsumer) throws IOException {
    YamlInput yaml = new YamlInput(new TokenLengthLimitingReader(source));
    try {
      yaml.readDocument(entryConsumer);
    } catch (MarkedYamlEngineException e) {
      yaml.updateLineNumber(e.getProblemMark());
      throw yaml.createError("not valid YAML: " + e.getProblem().replaceAll("\\s+", " "));
    } catch (YamlEngineException e) {
      if (e.getCause() instanceof IOException ioException) {
        throw ioException;
      }
      throw yaml.createError("not valid YAML at or after this line: " + e.getMessage());
    }
  }

  private void readDocument(BiConsumer<String, YamlNode> entryConsumer) {
    events.next();
    events.next();
    if (readEvent().getEventId() != Event.ID.MappingStart) {
      throw createError("expected a mapping");
    }
    for (Event key = readEvent(); key.getEventId() != Event.ID.MappingEnd; key = readEvent()) {
      String name = readNode(key, 1).getText();
      Event value = readEvent();
      if (value.getEventId() == Event.ID.SequenceStart && getAnchorName(value).isEmpty()) {
        for (Event item = readEvent();
            item.getEventId() != Event.ID.SequenceEnd;
            item = readEvent()) {
          entryConsumer.accept(name, readNode(item, 2));
        }
      } else {
        YamlNode node = readNode(value, 1);
        boolean isSequence = node.value() instanceof List || node.value().equals("");
        (isSequence ? node.getList() : List.of(node))
            .forEach(item -> entryConsumer.accept(name, item));
      }
    }
    readEvent();
    if (readEvent().getEventId() != Event.ID.StreamEnd) {
      throw createError("found a second YAML document; use one workflow per file");
    }
  }

  private YamlNode readNode(Event startEvent, int depth) {
    if (startEvent instanceof AliasEvent alias) {
      return expandAlias(alias.getAlias().getValue());
    }
    if (depth > InputLimits.MAX_NESTING_DEPTH) {
      throw createError(InputLimits.formatDepthError("lists and maps"));
    }
    long startLength = sourceLength++ + expandedLength;
    int startLineNumber = lineNumber;
    Object value;
    if (startEvent instanceof ScalarEvent scalar) {
      sourceLength += scalar.getValue().length();
      value =
          scalar.isPlain() && NULL_LITERALS.contains(scalar.getValue()) ? "" : scalar.getValue();
    } else {
      value =
          startEvent.getEventId() == Event.ID.SequenceStart
              ? readList(depth + 1)
              : readMap(depth + 1);
    }
    YamlNode node = new YamlNode(startLineNumber, value);
    getAnchorName(startEvent)
        .ifPresent(
            name ->
                anchors.put(
                    name, new AnchoredNode(node, sourceLength + expandedLength - startLength)));
    return node;
  }

  private List<YamlNode> readList(int depth) {
    List<YamlNode> list = new ArrayList<>();
    for (Event item = readEvent(); item.getEventId() != Event.ID.SequenceEnd; item = readEvent()) {
      list.add(readNode(item, depth));
    }
    return list;
  }

  private Map<String, YamlNode> readMap(int depth) {
    Map<String, YamlNode> map = new LinkedHashMap<>();
    for (Event event = readEvent();
        event.getEventId() != Event.ID.MappingEnd;
        event = readEvent()) {
      YamlNode key = readNode(event, depth);
      if (map.put(key.getText(), readNode(readEvent(), depth)) != null) {
        throw key.createError(
            "the key " + ErrorExcerpt.of(key.getText()) + " is duplicated; remove one occurrence");
      }
    }
    YamlNode mergeSource = map.remove("<<");
    if (mergeSource != null) {
      (mergeSource.value() instanceof List ? mergeSource.getList() : List.of(mergeSource))
          .forEach(defaults -> defaults.getMap().forEach(map::putIfAbsent));
    }
    return map;
  }

  private YamlNode expandAlias(String alias) {
    AnchoredNode anchored = anchors.get(alias);
    if (anchored == null) {
      throw createError(
          "the alias "
              + ErrorExcerpt.of(alias)
              + " does not refer to a preceding, complete anchored node");
    }
    sourceLength += alias.length();
    expandedLength += anchored.size();
    if (expandedLength > BASE_EXPANSION_LIMIT + MAX_EXPANSION_FACTOR * sourceLength) {
      throw createError(
          "aliases expand the file to more than "
              + MAX_EXPANSION_FACTOR
              + " times its length; replace them with their values");
    }
    return anchored.node();
  }

  private static Optional<String> getAnchorName(Event event) {
    return ((NodeEvent) event).getAnchor().map(anchor -> anchor.getValue());
  }

  private Event readEvent() {
    Event event;
    try {
      event = events.next();
    } catch (BadInputException e) {
      throw createError(String.valueOf(e.getMessage()));
    }
    reader.resetTokenLength();
    updateLineNumber(event.getStartMark());
    return event;
  }

  private void updateLineNumber(Optional<Mark> mark) {
    mark.ifPresent(position -> lineNumber = position.getLine() + 1);
  }

  private BadInputException createError(String message) {
    return new BadInputException("line " + lineNumber + ": " + message);
  }
}
