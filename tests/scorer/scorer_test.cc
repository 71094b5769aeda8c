#include <hwy/targets.h>

#include <boost/test/unit_test.hpp>
#include <cmath>
#include <numeric>

#include "fovea/analysis_bytes.h"
#include "fovea/bytes.h"
#include "fovea/figure_vectors.h"
#include "fovea/region_list.h"
#include "fovea/sketch.h"
#include "support/random_figures.h"

using namespace fovea;

namespace {

double plain_chi_square(const std::vector<double>& p, const std::vector<double>& q) {
    double sum = 0;
    for (size_t i = 0; i < p.size(); ++i)
        sum += p[i] + q[i] > 0 ? std::pow(p[i] - q[i], 2) / (p[i] + q[i]) : 0;
    return sum / 2;
}

std::vector<double> stored_shares(const Descriptor& descriptor, BinRange range) {
    std::vector<double> shares(range.count);
    for (int i = 0; i < range.count; ++i) shares[i] = std::pow(descriptor.bins[range.first + i] / 255.0, 2);
    return shares;
}

std::vector<double> shares_of(const std::vector<float>& weights) {
    std::vector<double> shares(weights.begin(), weights.end());
    const double total = std::reduce(shares.begin(), shares.end());
    for (double& share : shares) share /= total;
    return shares;
}

template <class Check>
void on_every_instruction_set(const Check& check) {
    for (const auto target : hwy::SupportedAndGeneratedTargets()) {
        hwy::SetSupportedTargetsForTest(target);
        BOOST_TEST_CONTEXT(hwy::TargetName(target)) {
            check();
        }
    }
    hwy::SetSupportedTargetsForTest(0);
}

}  // namespace

BOOST_AUTO_TEST_SUITE(distances)

BOOST_AUTO_TEST_CASE(chi_square_equals_the_plain_loop) {
    on_every_instruction_set([] {
        test::RandomFigures random(1);
        for (int trial = 0; trial < 100; ++trial) {
            const Descriptor a = random.descriptor();
            const Descriptor b = random.descriptor();
            const auto part = [&](BinRange range) {
                return plain_chi_square(stored_shares(a, range), stored_shares(b, range));
            };
            const double expected =
                0.2 * (part(lightness_bins) + part(green_red_bins) + part(blue_yellow_bins)) +
                3 * part(gist_bins) + 7 * part(phog_bins);
            BOOST_CHECK_CLOSE(1.0 * chi_square(a.bins, b.bins, {0, 0.2F, 3, 7}), double{expected}, 0.05);
            BOOST_TEST(chi_square(a.bins, a.bins, {}) == 0);
        }
    });
}

BOOST_AUTO_TEST_CASE(quantising_moves_a_histogram_distance_by_less_than_stated) {
    test::RandomFigures random(2);
    for (int trial = 0; trial < 1000; ++trial) {
        const auto p = random.histogram(gist_bins.count);
        const auto q = random.histogram(gist_bins.count);
        Descriptor a;
        Descriptor b;
        a.set_histogram(gist_bins, p);
        b.set_histogram(gist_bins, q);
        BOOST_CHECK_SMALL(
            chi_square(a.bins, b.bins, gist_only) - plain_chi_square(shares_of(p), shares_of(q)), 0.01);
    }
}

BOOST_AUTO_TEST_CASE(equation_3_by_hand) {
    Descriptor a;
    Descriptor b;
    // Disjoint histograms are 1 apart: here L* and PHOG.
    a.bins[0] = b.bins[1] = a.bins[phog_bins.first] = b.bins[descriptor_bins - 1] = 255;
    b.shape.area = 0.5F;
    BOOST_CHECK_CLOSE(1.0 * region_distance(a, b), 0.25 / 11 + 1.0 / 3 + 1, 0.05);
    // Equation 5 adds the whole pictures' PHOG to the closest pair of regions, here a and a.
    const std::vector regions{b, a};
    BOOST_CHECK_CLOSE(1.0 * characteristic_distance(a, {}, b, regions, phog_only, 2), 2.0, 0.05);
    BOOST_CHECK_SMALL(characteristic_distance(a, {}, b, regions, gist_only), 1e-6F);
}

BOOST_AUTO_TEST_CASE(orientation_wraps) {
    BOOST_CHECK_CLOSE(1.0 * shape_distance({.orientation = 0.02F}, {.orientation = 0.98F}),
                      1.0 * shape_distance({.orientation = 0.50F}, {.orientation = 0.54F}), 0.01);
    BOOST_CHECK_CLOSE(1.0 * shape_distance({.orientation = 0}, {.orientation = 0.5F}), 1.0 / 11, 0.01);
}

BOOST_AUTO_TEST_CASE(the_nearest_vector_of_any_length_has_the_largest_cosine) {
    on_every_instruction_set([] {
        test::RandomFigures random(3);
        for (const size_t length : {1, 7, 64, 100, 512}) {
            const Vector query = random.vector(length);
            std::vector<PlacedVector> rows;
            std::vector<float> cosines;
            for (int i = 0; i < 37; ++i) {
                const Vector& row = rows.emplace_back(PlacedVector{random.vector(length)}).vector;
                cosines.push_back(
                    std::inner_product(row.values.begin(), row.values.end(), query.values.begin(), 0.F) /
                    (query.scale * row.scale));
            }
            const std::string bytes = serialise_vectors(rows);
            const NearestVector nearest = VectorTable(bytes).rows.nearest(query);
            const auto best = std::max_element(cosines.begin(), cosines.end());
            BOOST_TEST(nearest.index == best - cosines.begin());
            BOOST_CHECK_CLOSE(nearest.cosine, std::min(*best, 1.F), 0.001);
        }
    });
}

BOOST_AUTO_TEST_CASE(quantising_keeps_a_cosine_even_with_an_outlying_coordinate) {
    std::vector<float> a(512, 1);
    std::vector<float> b(512, 1);
    a[0] = 30;
    const std::string bytes = serialise_vectors(std::vector<PlacedVector>{{quantise(7, a)}});
    BOOST_CHECK_SMALL(VectorTable(bytes).rows.nearest(quantise(7, b)).cosine - 541 / std::sqrt(1411.0 * 512),
                      0.04);
    BOOST_TEST(VectorTable(bytes).rows.nearest(quantise(7, a)).cosine > 0.95);
    b[3] = NAN;
    BOOST_CHECK_THROW(quantise(7, b), RequestError);
}

BOOST_AUTO_TEST_CASE(vectors_of_another_model_or_length_are_never_compared) {
    test::RandomFigures random(8);
    Region region = random.region();
    const Vector& stored = region.descriptor.signature;
    const std::string table = serialise_vectors(std::vector<PlacedVector>{{stored}});
    const std::string regions = serialise_regions({&region, 1});
    BOOST_TEST(VectorTable(table).rows.nearest(stored).index == 0);
    BOOST_TEST(VectorTable(table).rows.nearest(random.vector(65)).index == -1);
    BOOST_TEST(RegionList(regions).nearest({&region.descriptor, 1}, {}).index == 0);
    region.descriptor.signature.model = 1;
    BOOST_TEST(VectorTable(table).rows.nearest(stored).index == -1);
    BOOST_TEST(RegionList(regions).nearest({&region.descriptor, 1}, {}).index == -1);
    BOOST_CHECK_THROW(serialise_vectors(std::vector<PlacedVector>{{stored}, {random.vector(64)}}), Error);
}

BOOST_AUTO_TEST_CASE(a_sketch_keeps_the_picture_and_the_signs_of_each_region) {
    const Vector zero{0, 200, std::vector<std::int8_t>(64)};
    std::vector<PlacedVector> pictures{{zero}};
    std::vector<PlacedVector> regions{{zero}, {zero}};
    pictures[0].vector.values[5] = -7;
    regions[0].vector.values.assign(64, -1);
    regions[1].vector.values[9] = -90;
    const std::string both = serialise_sketch(pictures, regions);
    const std::string first = serialise_sketch(pictures, std::span(regions).first(1));
    BOOST_TEST(both.size() == first.size() + 8);
    BOOST_TEST((Sketch(both).pictures.at(0) == pictures[0].vector));

    // A vector of 64 signs has the length 8.
    Vector query = zero;
    query.values[63] = 120;
    query.values[9] = -127;
    BOOST_CHECK_CLOSE(1.0 * SignComparer(query).nearest(Sketch(first)), (127 - 120) / 200.0 / 8, 1e-3);
    BOOST_CHECK_CLOSE(1.0 * SignComparer(query).nearest(Sketch(both)), (127 + 120) / 200.0 / 8, 1e-3);
    query.model = 1;
    BOOST_TEST(SignComparer(query).nearest(Sketch(both)) == -1);
    BOOST_CHECK_THROW(Sketch(std::string_view(both).substr(0, both.size() - 1)), CorruptError);
}

BOOST_AUTO_TEST_SUITE_END()

BOOST_AUTO_TEST_SUITE(formats)

BOOST_AUTO_TEST_CASE(fields_are_little_endian) {
    ByteWriter out;
    out.fixed<std::uint32_t>(0x01020304);
    out.varint(300);
    out.real(1);
    BOOST_TEST(out.bytes == std::string("\x04\x03\x02\x01\xAC\x02\0\0\x80\x3F", 10));
}

BOOST_AUTO_TEST_CASE(an_analysis_comes_back) {
    Analysis analysis = test::RandomFigures(4).analysis(2);
    analysis.pointers[1].tail.reset();
    analysis.pointers[1].phrase = "intimal flap";
    analysis.whole.extras["cedd"] = {1, 200, 3};
    analysis.letters = {{"A", {1, 2, 3, 4}}};
    analysis.stages["words"] = {"words-1", 99, true, "notes"};
    analysis.vectors["own"] = {{test::RandomFigures(1).vector(512, 5), {1, 2, 3, 4}, true}};
    analysis.words = {{"β-actin", {5, 6, 70, 18}, 0.75F, 0, 0}, {"GAPDH", {5, 26, 60, 38}, 0.5F, 0, 300}};
    const Analysis back = unserialise_analysis(serialise_analysis(analysis));
    BOOST_TEST(back.width == 400);
    BOOST_TEST((back.stages == analysis.stages));
    BOOST_TEST((back.vectors == analysis.vectors));
    BOOST_TEST((back.whole.extras == analysis.whole.extras));
    BOOST_TEST((back.pointers.at(0).tail == Point{30, 40}));
    BOOST_TEST(!back.pointers.at(1).tail);
    BOOST_TEST(back.pointers[1].phrase == "intimal flap");
    BOOST_TEST((back.pointers[1].roi.box == analysis.pointers[1].roi.box));
    BOOST_TEST((back.pointers[1].roi.descriptor.signature == analysis.pointers[1].roi.descriptor.signature));
    BOOST_CHECK_SMALL(region_distance(back.pointers[1].roi.descriptor, analysis.pointers[1].roi.descriptor),
                      1e-8F);
    BOOST_TEST(back.letters.at(0).text == "A");
    BOOST_TEST((back.words == analysis.words));
    analysis.words[1].panel = static_cast<int>(analysis.panels.size());
    BOOST_CHECK_THROW(unserialise_analysis(serialise_analysis(analysis)), CorruptError);
}

BOOST_AUTO_TEST_CASE(every_wrong_length_or_version_is_refused) {
    const Analysis analysis = test::RandomFigures(5).analysis(1);
    const auto check = [](const std::string& bytes, auto read) {
        read(bytes);
        for (size_t size = 1; size < bytes.size(); ++size)
            BOOST_CHECK_THROW(read(bytes.substr(0, size)), CorruptError);
        BOOST_CHECK_THROW(read(bytes + '\0'), CorruptError);
        BOOST_CHECK_THROW(read('\x09' + bytes.substr(1)), CorruptError);
    };
    check(serialise_analysis(analysis), unserialise_analysis);
    check(serialise_regions(analysis.regions),
          [](const std::string& bytes) { return RegionList(bytes).size(); });
    check(serialise_vectors(figure_vectors(analysis)[region_vectors]),
          [](const std::string& bytes) { return VectorTable(bytes).has_pointed_row(); });
}

BOOST_AUTO_TEST_CASE(a_seal_notices_any_changed_byte) {
    const std::string sealed = seal("descriptor");
    BOOST_TEST(unseal(sealed) == "descriptor");
    for (size_t i = 0; i < sealed.size(); ++i) {
        std::string damaged = sealed;
        damaged[i] ^= 4;
        BOOST_CHECK_THROW(unseal(damaged), CorruptError);
    }
}

BOOST_AUTO_TEST_CASE(the_cascade_reads_under_5_kb_of_the_busiest_figure) {
    Analysis analysis = test::RandomFigures(6).analysis(300);
    analysis.panels.resize(100, analysis.panels[0]);
    size_t bytes = 0;
    for (const auto& [name, rows] : figure_vectors(analysis)) bytes += serialise_vectors(rows).size();
    BOOST_TEST(bytes <= 5000);
}

BOOST_AUTO_TEST_SUITE_END()
