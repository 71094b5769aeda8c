// Visual terms by cross-polytope hashing (Andoni et al. 2015). Each table turns a signature by its own fixed
// rotation, and the term names the two largest coordinates with their signs. Near signatures share terms.
// Unlike a trained codebook, this suits every collection and never goes out of date.
#include "visual_terms.h"

#include <algorithm>
#include <numeric>
#include <random>

namespace fovea {
namespace {

constexpr int dimensions = sizeof(Signature);

struct Tables {
    char letter;
    int count;
};
constexpr Tables picture_tables{'p', 16}, region_tables{'r', 4};

// A search reads the likeliest cells until it has this many terms or postings.
constexpr size_t most_terms = 160;
constexpr Xapian::doccount most_postings = 60'000;
constexpr int probed_coordinates = 6;

struct Coordinate {
    int size;
    int name;  // The axis, plus 64 if negative.
};

// Three rounds of sign flips and Walsh-Hadamard transforms. Integers, so that every machine agrees.
std::array<Coordinate, dimensions> rotate(const Signature& signature, int table, int sorted) {
    static const auto flips = [] {
        std::array<std::uint64_t, 3 * picture_tables.count> bits{};
        std::ranges::generate(bits, std::mt19937_64());
        return bits;
    }();
    std::array<int, dimensions> x{};
    std::ranges::copy(signature, x.begin());
    for (int round = 0; round < 3; ++round) {
        for (int i = 0; i < dimensions; ++i)
            x[i] *= 1 - 2 * static_cast<int>((flips[3 * table + round] >> i) & 1);
        for (int pass = 0; pass < 6; ++pass) {
            const std::array<int, dimensions> before = x;
            for (int i = 0; i < dimensions / 2; ++i) {
                x[i] = before[2 * i] + before[2 * i + 1];
                x[i + dimensions / 2] = before[2 * i] - before[2 * i + 1];
            }
        }
    }
    std::array<Coordinate, dimensions> coordinates{};
    for (int i = 0; i < dimensions; ++i) coordinates[i] = {std::abs(x[i]), x[i] < 0 ? i + dimensions : i};
    std::partial_sort(
        coordinates.begin(), coordinates.begin() + sorted, coordinates.end(),
        [](Coordinate a, Coordinate b) { return std::tie(a.size, a.name) > std::tie(b.size, b.name); });
    return coordinates;
}

std::string cell_term(const Schema& schema, Tables tables, int table, Coordinate a, Coordinate b) {
    const int cell = std::min(a.name, b.name) * 2 * dimensions + std::max(a.name, b.name);
    const auto digit = [](int value) { return static_cast<char>('0' + value % 64); };
    return schema.visual + tables.letter + digit(table) + digit(cell >> 12) + digit(cell >> 6) + digit(cell);
}

struct Probe {
    std::string term;
    double promise;  // Grows with the chance that a near signature falls in the cell.
    double weight;
};

void add_probes(const Signature& signature, Tables tables, double weight, const Schema& schema,
                std::vector<Probe>& probes) {
    constexpr double rotated_length = signature_scale * 512;
    for (int table = 0; table < tables.count; ++table) {
        const auto coordinates = rotate(signature, table, probed_coordinates);
        for (int a = 0; a < probed_coordinates; ++a) {
            for (int b = a + 1; b < probed_coordinates; ++b) {
                const double promise = (coordinates[a].size + coordinates[b].size) / rotated_length;
                probes.push_back(
                    {cell_term(schema, tables, table, coordinates[a], coordinates[b]), promise, weight});
            }
        }
    }
}

}  // namespace

void add_visual_terms(Xapian::Document& document, const SignatureTable& signatures, const Schema& schema) {
    const auto add = [&](std::span<const Signature> all, Tables tables) {
        for (const Signature& signature : all) {
            for (int table = 0; table < tables.count; ++table) {
                const auto coordinates = rotate(signature, table, 2);
                document.add_boolean_term(cell_term(schema, tables, table, coordinates[0], coordinates[1]));
            }
        }
    };
    add(signatures.pictures, picture_tables);
    add(signatures.regions, region_tables);
}

std::vector<Xapian::docid> visual_candidates(const Xapian::Database& database, const Schema& schema,
                                             const ImageQuery& query, const Xapian::Query& filter,
                                             unsigned count) {
    const bool by_region_alone = query.ranking == Ranking::paper;
    std::vector<Probe> probes;
    for (const Example& example : query.examples) {
        if (!by_region_alone || example.regions.empty()) {
            add_probes(example.whole.signature, picture_tables, query.weights.picture, schema, probes);
        }
        for (const Descriptor& region : example.regions) {
            add_probes(region.signature, region_tables, query.weights.region, schema, probes);
        }
    }
    std::erase_if(probes, [](const Probe& probe) { return probe.weight <= 0; });
    std::ranges::stable_sort(probes, std::greater(), &Probe::promise);

    std::vector<Xapian::Query> terms;
    const size_t examples = query.examples.size();
    for (size_t postings = 0; const Probe& probe : probes) {
        if (terms.size() >= most_terms * examples || postings >= most_postings * examples) break;
        postings += database.get_termfreq(probe.term);
        terms.push_back(probe.weight * probe.promise * Xapian::Query(probe.term));
    }
    Xapian::Query any(Xapian::Query::OP_OR, terms.begin(), terms.end());
    Xapian::Enquire enquire(database);
    enquire.set_weighting_scheme(Xapian::CoordWeight());
    enquire.set_query(filter.empty() ? any : Xapian::Query(Xapian::Query::OP_FILTER, any, filter));
    const Xapian::MSet found = enquire.get_mset(0, count);
    return {found.begin(), found.end()};
}

}  // namespace fovea
