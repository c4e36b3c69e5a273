// The SimGrid side of the comparison. Bag.java runs the same tasks; README.md describes them.
#include <simgrid/s4u.hpp>

#include <chrono>
#include <cstdint>
#include <cstdio>
#include <string>
#include <vector>

namespace s4u = simgrid::s4u;

constexpr int SITES = 20;
constexpr int HOSTS = 2000;

// The next number from 0 to 1 of Knuth's MMIX generator.
static double draw(std::uint64_t& state) {
  state = state * 6364136223846793005ULL + 1442695040888963407ULL;
  return static_cast<double>(state >> 11) * 0x1p-53;
}

int main(int argc, char** argv) {
  s4u::Engine engine(&argc, argv);
  if (argc != 3) {
    std::fprintf(stderr, "usage: bag TASKS BYTES_PER_SECOND\n");
    return 2;
  }
  for (auto setting : {"network/model:CM02", "network/crosstraffic:0", "network/TCP-gamma:0"}) {
    s4u::Engine::set_config(setting);
  }
  int tasks = std::stoi(argv[1]);
  std::vector<double> seconds(tasks);
  std::vector<std::uint64_t> bytes(tasks);
  std::uint64_t state = 1;
  for (int task = 0; task < tasks; task++) {
    seconds[task] = 87.5 + 175 * draw(state);
    bytes[task] = static_cast<std::uint64_t>(2e6 + 4e6 * draw(state));
  }

  auto* zone = s4u::create_star_zone("grid");
  auto* home = zone->create_host("home", 1)->seal();
  zone->add_route(home->get_netpoint(), nullptr, nullptr, nullptr, {}, true);
  std::vector<s4u::Host*> hosts;
  for (int site = 0; site < SITES; site++) {
    auto* link = zone->create_link("link" + std::to_string(site), std::stod(argv[2]))->seal();
    for (int i = 0; i < HOSTS / SITES; i++) {
      auto* host = zone->create_host("host" + std::to_string(hosts.size()), 1)->seal();
      zone->add_route(host->get_netpoint(), nullptr, nullptr, nullptr, {s4u::LinkInRoute(link)}, true);
      hosts.push_back(host);
    }
  }
  zone->seal();

  for (int host = 0; host < HOSTS; host++) {
    s4u::Actor::create("worker", hosts[host], [&, host] {
      for (int task = host; task < tasks; task += HOSTS) {
        s4u::Comm::sendto(home, hosts[host], bytes[task]);
        s4u::this_actor::execute(seconds[task]);
      }
    });
  }
  auto start = std::chrono::steady_clock::now();
  engine.run();
  std::chrono::duration<double> taken = std::chrono::steady_clock::now() - start;
  std::printf("SimGrid     makespan %.3f s, simulated in %.2f s\n", s4u::Engine::get_clock(), taken.count());
}
