package io.github.spanwright.core.stochastic;

import io.github.spanwright.core.BadInputException;
import io.github.spanwright.core.internal.text.NameSuggestions;
import io.github.spanwright.core.model.Channel;
import io.github.spanwright.core.model.Link;
import io.github.spanwright.core.model.Platform;
import io.github.spanwright.core.model.Site;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * The coefficients of variation of run times and transfer times; 0.3 means a standard deviation of
 * 30 % of the mean. A site id names the run times at that site, and {@code "a/b"} the transmission
 * times on the link between a and b, in both directions. Other resources have no variance.
 *
 * <pre>{@code
 * new Deviations(Map.of("east", 0.4, "hub/west", 0.25))
 * }</pre>
 *
 * @param shares the coefficient of variation by site id or link name
 */
public record Deviations(Map<String, Double> shares) {
  private static final double MAX_COEFFICIENT = 100;

  /**
   * Copies and validates the coefficients.
   *
   * @param shares the coefficient of variation by site id or link name
   * @throws BadInputException if one is not from 0 to 100
   */
  public Deviations {
    shares = Map.copyOf(shares);
    shares.forEach(
        (name, coefficient) -> {
          if (!(coefficient >= 0 && coefficient <= MAX_COEFFICIENT)) {
            throw new BadInputException(
                "the deviation of '" + name + "' must be from 0 to 100 means, not " + coefficient);
          }
        });
  }

  /**
   * {@return the coefficients that a text denotes}
   *
   * @param text a list such as {@code east:0.4+hub/west:25%}
   * @throws BadInputException if an entry is malformed or repeated
   */
  public static Deviations parse(String text) {
    Map<String, Double> coefficients = new HashMap<>();
    for (String item : text.split("\\+", -1)) {
      int colonIndex = item.lastIndexOf(':');
      String coefficientText = item.substring(colonIndex + 1).strip();
      if (colonIndex < 1
          || !coefficientText.matches("(\\d+\\.?\\d*|\\.\\d+)%?")
          || coefficients.put(
                  item.substring(0, colonIndex).strip(), parseCoefficient(coefficientText))
              != null) {
        throw new BadInputException(
            "cannot read the deviation '"
                + item
                + "'; name each site or link once, as in deviation=east:0.4+hub/west:0.25");
      }
    }
    return new Deviations(coefficients);
  }

  private static double parseCoefficient(String coefficientText) {
    return Double.parseDouble(coefficientText.replace("%", "e-2"));
  }

  double getCoefficient(Site site) {
    return shares.getOrDefault(site.id(), 0.0);
  }

  /** Returns the channel's coefficient; a link named in both orders has one per direction. */
  double getCoefficient(Channel channel) {
    Double directedCoefficient = shares.get(formatLinkName(channel.from(), channel.to()));
    return directedCoefficient != null
        ? directedCoefficient
        : shares.getOrDefault(formatLinkName(channel.to(), channel.from()), 0.0);
  }

  /** Rejects a name that the platform lacks, and suggests the closest one. */
  void requireKnownNames(Platform platform) {
    List<String> knownNames = new ArrayList<>(platform.sites().stream().map(Site::id).toList());
    Set<String> unknownNames = new HashSet<>(shares.keySet());
    for (Link link : platform.links()) {
      knownNames.add(formatLinkName(link.from(), link.to()));
      unknownNames.remove(formatLinkName(link.to(), link.from()));
    }
    knownNames.forEach(unknownNames::remove);
    if (!unknownNames.isEmpty()) {
      throw NameSuggestions.createUnknownNameException(
          "site or link", Collections.min(unknownNames), knownNames);
    }
  }

  private static String formatLinkName(String from, String to) {
    return from + "/" + to;
  }
}
