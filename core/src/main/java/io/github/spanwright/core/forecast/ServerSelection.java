package io.github.spanwright.core.forecast;

import io.github.spanwright.core.BadInputException;
import io.github.spanwright.core.internal.text.NameSuggestions;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Selects the replica with the minimum predicted transfer time, like Simple SARA (Su, Berman,
 * Wolski and Strout): the file size divided by the forecast of the server's probes. Recorded
 * transfers correct a server's prediction through {@link Adrm}. The correction is often large, so
 * record transfers for every server or for none. Not thread-safe.
 */
public final class ServerSelection {
  /**
   * A predicted transfer time.
   *
   * @param server the id of the server
   * @param seconds the predicted duration
   */
  public record Estimate(String server, double seconds) {}

  private record ServerState(Forecaster probeForecaster, Adrm transferModel) {}

  private final Map<String, ServerState> servers = new LinkedHashMap<>();

  /** Creates a selection without servers; a probe registers a server. */
  public ServerSelection() {}

  /**
   * Records a probe.
   *
   * @param server the id of the server
   * @param bandwidth the measured bytes per second
   */
  public void probed(String server, double bandwidth) {
    Adrm.requirePositive(bandwidth, "the bandwidth of a probe of '" + server + "'");
    servers
        .computeIfAbsent(server, id -> new ServerState(Forecaster.leastAbsoluteError(), new Adrm()))
        .probeForecaster
        .update(bandwidth);
  }

  /**
   * Records a transfer from a probed server.
   *
   * @param server the id of the server
   * @param bytes the size of the transfer
   * @param seconds its duration
   */
  public void recordTransfer(String server, long bytes, double seconds) {
    ServerState state = requireServer(server);
    state.transferModel.observe(state.probeForecaster.next(), bytes, seconds);
  }

  /**
   * {@return the estimates in ascending order of time; ties keep the given order}
   *
   * @param serverIds the probed servers that store the file
   * @param bytes the size of the file
   */
  public List<Estimate> rankServers(Collection<String> serverIds, long bytes) {
    return serverIds.stream()
        .map(
            id ->
                new Estimate(
                    id,
                    requireServer(id)
                        .transferModel
                        .seconds(requireServer(id).probeForecaster.next(), bytes)))
        .sorted(Comparator.comparingDouble(Estimate::seconds))
        .toList();
  }

  /**
   * {@return the estimate with the minimum time}
   *
   * @param serverIds the probed servers that store the file; not empty
   * @param bytes the size of the file
   */
  public Estimate soonest(Collection<String> serverIds, long bytes) {
    if (serverIds.isEmpty()) {
      throw new BadInputException("there is no replica to choose from");
    }
    return rankServers(serverIds, bytes).get(0);
  }

  private ServerState requireServer(String id) {
    ServerState server = servers.get(id);
    if (server == null) {
      throw NameSuggestions.createUnknownNameException(
          "probed server", id, List.copyOf(servers.keySet()));
    }
    return server;
  }
}
