// Cross-polytope locality-sensitive hashing (Andoni et al. 2015). Each table rotates a signature by its own
// fixed rotation, and the term names the largest few coordinates with their signs. Near signatures share
// terms. Unlike a trained codebook, this suits every collection and never goes out of date.
#include "retrieve/lsh_terms.h"

#include <algorithm>
#include <bit>
#include <random>

namespace fovea {
namespace {

constexpr int dimensions = 64;
constexpr int most_tables = 16;
constexpr int probed_coordinates = 8;

struct Tables {
    char letter;
    int count;
    int coordinates;  // Named by each term.
};

// Pictures crowd into a few modalities and views, so they need finer cells.
Tables tables_of(SignatureKind kind) {
    return kind == SignatureKind::picture ? Tables{'p', most_tables, 3} : Tables{'r', 8, 2};
}

// Each is |coordinate| << 7 | axis << 1 | is negative, so they sort by magnitude.
using Coordinates = std::array<std::uint32_t, dimensions>;

// Three rounds of sign flips and Walsh-Hadamard transforms. Integers, so that every machine agrees.
Coordinates largest_rotated(const Vector& signature, int table, int wanted) {
    using Rotated = std::array<int, dimensions>;
    static const auto flips = [] {
        std::array<Rotated, 3 * most_tables> signs{};
        std::mt19937 random;
        for (Rotated& round : signs) std::ranges::generate(round, [&] { return random() % 2 == 0 ? 1 : -1; });
        return signs;
    }();
    Rotated x{};
    // A longer signature is folded to 64 coordinates by feature hashing, which keeps cosines on average.
    for (size_t i = 0; i < signature.values.size(); ++i) {
        const size_t block = i / dimensions;
        x[i % dimensions] +=
            signature.values[i] * (block == 0 ? 1 : flips[block % flips.size()][i % dimensions]);
    }
    for (int round = 0; round < 3; ++round) {
        for (int i = 0; i < dimensions; ++i) x[i] *= flips[3 * table + round][i];
        for (int pass = 0; pass < 6; ++pass) {
            const Rotated before = x;
            for (int i = 0; i < dimensions / 2; ++i) {
                x[i] = before[2 * i] + before[2 * i + 1];
                x[i + dimensions / 2] = before[2 * i] - before[2 * i + 1];
            }
        }
    }
    Coordinates coordinates{};
    for (int i = 0; i < dimensions; ++i) coordinates[i] = std::abs(x[i]) << 7 | i << 1 | (x[i] < 0 ? 1 : 0);
    std::partial_sort(coordinates.begin(), coordinates.begin() + wanted, coordinates.end(), std::greater());
    return coordinates;
}

// `chosen` has a bit for each of the largest coordinates that the term names.
std::string cell_term(const Schema& schema, Tables tables, int table, const Coordinates& coordinates,
                      unsigned chosen) {
    std::vector<std::uint32_t> names;
    for (; chosen != 0; chosen &= chosen - 1) names.push_back(coordinates[std::countr_zero(chosen)] % 128);
    std::ranges::sort(names);
    std::string term = schema.visual + tables.letter + static_cast<char>('a' + table);
    char signs = '0';
    for (size_t i = 0; i < names.size(); ++i) {
        term += static_cast<char>('0' + names[i] / 2);
        signs = static_cast<char>(signs + (names[i] % 2 << i));
    }
    return term + signs;
}

float total_size(const Coordinates& coordinates, unsigned chosen) {
    std::uint32_t total = 1;
    for (; chosen != 0; chosen &= chosen - 1) total += coordinates[std::countr_zero(chosen)] >> 7;
    return static_cast<float>(total);
}

}  // namespace

void add_lsh_terms(Xapian::Document& document, std::span<const PlacedVector> signatures, SignatureKind kind,
                   const Schema& schema) {
    const Tables tables = tables_of(kind);
    for (const PlacedVector& signature : signatures) {
        for (int table = 0; table < tables.count; ++table) {
            const Coordinates largest = largest_rotated(signature.vector, table, tables.coordinates);
            document.add_boolean_term(
                cell_term(schema, tables, table, largest, (1U << tables.coordinates) - 1));
        }
    }
}

std::vector<Probe> probes_for(const Vector& signature, SignatureKind kind, const Schema& schema) {
    const Tables tables = tables_of(kind);
    std::vector<Probe> probes;
    for (int table = 0; table < tables.count; ++table) {
        const Coordinates largest = largest_rotated(signature, table, probed_coordinates);
        const float own = total_size(largest, (1U << tables.coordinates) - 1);
        for (unsigned chosen = 0; chosen < 1U << probed_coordinates; ++chosen) {
            if (std::popcount(chosen) != tables.coordinates) continue;
            probes.push_back(
                {cell_term(schema, tables, table, largest, chosen), total_size(largest, chosen) / own});
        }
    }
    std::ranges::stable_sort(probes, std::greater(), &Probe::promise);
    return probes;
}

}  // namespace fovea
