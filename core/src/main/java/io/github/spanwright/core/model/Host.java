package io.github.spanwright.core.model;

/**
 * Identifies a host.
 *
 * @param site the id of its site
 * @param number its zero-based index within the site
 */
public record Host(String site, int number) {
  @Override
  public String toString() {
    return site + "/" + number;
  }
}
