#include "descriptors/describe_region.h"
#include "descriptors/extras.h"
#include "fovea/analysis_picture.h"
#include "fovea/analyze.h"
#include "fovea/distance.h"
#include "test_pictures.h"

using namespace fovea;
using namespace fovea::test;

namespace {

cv::Rect all_of(const cv::Mat& pixels) {
    return {{}, pixels.size()};
}

Descriptor described(const cv::Mat& pixels, const cv::Mat1b& mask = {}) {
    const WorkingPicture picture = make_working_picture(pixels, all_of(pixels));
    return describe_region(
        picture, Responses(picture),
        mask.empty() ? Footprint::of_box(picture, to_box(all_of(pixels))) : Footprint::of_mask(mask));
}

double share_of(const Descriptor& descriptor, int bin) {
    return std::pow(descriptor.bins[bin] / 255.0, 2);
}

cv::Mat stripes(int side, int period, bool upright) {
    cv::Mat3b pixels(side, side);
    for (int x = 0; x < side; ++x)
        pixels.col(x) = cv::Vec3b::all(128 + 100 * std::sin((x + 0.2) * 2 * CV_PI / period));
    return upright ? cv::Mat(pixels) : cv::Mat(pixels.t());
}

}  // namespace

BOOST_AUTO_TEST_SUITE(segmentation)

BOOST_AUTO_TEST_CASE(the_tree_agrees_with_its_pixels) {
    for (const cv::Size size : {cv::Size{300, 200}, {40, 500}, {3, 2}}) {
        const cv::Mat pixels = blotches(size, size.width);
        const Hierarchy hierarchy = segment_image(pixels, all_of(pixels));
        BOOST_TEST(hierarchy.leaf_count() <= most_leaves);
        for (int i = hierarchy.root(); i >= 0; i -= 7) {
            const Segment& segment = hierarchy.segments[i];
            const cv::Mat mask = hierarchy.mask(i);
            const cv::Moments moments = cv::moments(mask, true);
            cv::Mat parts;
            BOOST_TEST(cv::connectedComponents(mask, parts, 4) == 2);
            BOOST_TEST(segment.box == cv::boundingRect(mask));
            BOOST_TEST(segment.moments.area == moments.m00);
            BOOST_TEST(std::abs(segment.moments.centroid().x - 0.5 - moments.m10 / moments.m00) < 1e-3);
            const cv::Mat left = mask.colRange(1, mask.cols) != mask.colRange(0, mask.cols - 1);
            const cv::Mat above = mask.rowRange(1, mask.rows) != mask.rowRange(0, mask.rows - 1);
            BOOST_TEST(segment.perimeter == cv::countNonZero(left) + cv::countNonZero(above));
            if (i != hierarchy.root())
                BOOST_TEST(segment.strength <= hierarchy.segments[segment.parent].strength);
        }
        for (const int count : {1, 2, 9, 5000}) {
            cv::Mat covered = cv::Mat::zeros(hierarchy.labels.size(), CV_8U);
            for (const int segment : hierarchy.cut(count)) covered += hierarchy.mask(segment) / 255;
            BOOST_TEST(std::ssize(hierarchy.cut(count)) == std::min(count, hierarchy.leaf_count()));
            BOOST_TEST(cv::countNonZero(covered != 1) == 0);
        }
    }
}

BOOST_AUTO_TEST_CASE(brightness_colour_and_texture_each_part_a_disc_from_its_ground) {
    cv::Mat disc = cv::Mat::zeros(192, 192, CV_8U), noise(192, 192, CV_8U), rough;
    cv::circle(disc, {80, 100}, 50, 255, cv::FILLED);
    cv::RNG(1).fill(noise, cv::RNG::UNIFORM, 68, 188);
    cv::cvtColor(noise, rough, cv::COLOR_GRAY2BGR);
    const cv::Mat brighter(192, 192, CV_8UC3, cv::Scalar::all(150)),
        redder(192, 192, CV_8UC3, cv::Scalar(128, 116, 160));
    for (const cv::Mat& inside : {brighter, redder, rough}) {
        cv::Mat pixels(192, 192, CV_8UC3, cv::Scalar::all(128));
        inside.copyTo(pixels, disc);
        const Hierarchy hierarchy = segment_image(pixels, all_of(pixels));
        double best = 0;
        for (const int segment : hierarchy.cut(2)) {
            best = std::max(best, 1.0 * cv::countNonZero(hierarchy.mask(segment) & disc) /
                                      cv::countNonZero(hierarchy.mask(segment) | disc));
        }
        BOOST_TEST(best > 0.85);
    }
}

BOOST_AUTO_TEST_CASE(the_contour_map_closes_round_a_square) {
    cv::Mat pixels(200, 300, CV_8U, cv::Scalar(40));
    pixels(cv::Rect(100, 50, 90, 90)) = 200;
    const std::string png = contour_map_png(encoded(pixels));
    const cv::Mat map = cv::imdecode(std::vector<uchar>(png.begin(), png.end()), cv::IMREAD_UNCHANGED);
    BOOST_REQUIRE(map.size() == cv::Size(601, 401));
    cv::Mat1i parts;
    BOOST_TEST(cv::connectedComponents(map < 160, parts, 8) == 3);
    BOOST_TEST(overlap(to_box(cv::boundingRect(parts == parts(191, 291))), {200, 100, 380, 280}) > 0.9F);
}

BOOST_AUTO_TEST_SUITE_END()

BOOST_AUTO_TEST_SUITE(descriptors)

BOOST_AUTO_TEST_CASE(colours_agree_with_opencv) {
    cv::Mat colours(30, 30, CV_8UC3), expected, found;
    cv::RNG(3).fill(colours, cv::RNG::UNIFORM, 0, 256);
    colours.convertTo(expected, CV_32F, 1.0 / 255);
    cv::cvtColor(expected, expected, cv::COLOR_BGR2Lab);
    cv::merge(lab_planes(colours), found);
    BOOST_TEST(cv::norm(found, expected, cv::NORM_INF) < 1);
}

BOOST_AUTO_TEST_CASE(an_ellipse_has_its_own_shape_and_colour) {
    cv::Mat1b mask(192, 192, uchar{0});
    cv::ellipse(mask, {96, 72}, {60, 30}, 150, 0, 360, 255, cv::FILLED);
    cv::Mat pixels(192, 192, CV_8UC3, cv::Scalar::all(0));
    pixels.setTo(cv::Scalar(60, 60, 180), mask);  // L* 43, a* 48, b* 27
    const Descriptor found = described(pixels, mask);
    const auto near = boost::test_tools::tolerance(0.04F);
    BOOST_TEST(found.shape.area == float(CV_PI * 60 * 30 / (192 * 192)), near);
    BOOST_TEST(found.shape.centroid.y == 72.5F / 192, near);
    BOOST_TEST(found.shape.orientation == 150.F / 180, near);
    BOOST_TEST(found.shape.eccentricity == std::sqrt(0.75F), near);
    BOOST_TEST(found.shape.major_axis == 120 / (192 * std::sqrt(2.F)), near);
    BOOST_TEST(share_of(found, lightness_bins.first + 13) == 1);
    BOOST_TEST(share_of(found, green_red_bins.first + 26) == 1);
    BOOST_TEST(share_of(found, blue_yellow_bins.first + 21) == 1);
}

BOOST_AUTO_TEST_CASE(gist_and_phog_follow_orientation_and_place) {
    for (const bool upright : {true, false}) {
        cv::Mat pixels = stripes(192, 12, upright);
        (upright ? pixels.colRange(96, 192) : pixels.rowRange(96, 192)) = cv::Scalar::all(128);
        const Descriptor found = described(pixels);
        BOOST_TEST(share_of(found, phog_bins.first + (upright ? 0 : 4)) > 0.31);
        const int along = gist_bins.first + (upright ? 2 : 0), across = gist_bins.first + (upright ? 0 : 2);
        BOOST_TEST(share_of(found, across) > 20 * share_of(found, along));
        BOOST_TEST(share_of(found, across) > 20 * share_of(found, across + 15 * 12));
    }
}

BOOST_AUTO_TEST_CASE(optional_descriptors_have_their_known_values) {
    const cv::Mat flat(extras_side, extras_side, CV_8UC3, cv::Scalar::all(200));
    ExtraBytes layout(33, 128);
    layout[0] = 200;
    BOOST_TEST(colour_layout(flat) == layout);
    BOOST_TEST(cedd(flat)[1] == 255);
    BOOST_TEST(edge_histogram(flat) == ExtraBytes(80, 0));
    const ExtraBytes edges = edge_histogram(stripes(extras_side, 8, false));
    for (int i = 0; i < 80; ++i) BOOST_TEST(edges[i] == (i % 5 == 1 ? 255 : 0));

    const ExtraBytes gabor = gabor_texture(stripes(extras_side, 8, true));
    BOOST_TEST((std::ranges::max_element(gabor) - gabor.begin()) == 12);  // The second scale, across.
    const ExtraBytes wavelet = wavelet_texture(stripes(extras_side, 3, true));
    BOOST_TEST(wavelet[0] == 0);
    BOOST_TEST(wavelet[2] > 200);

    cv::Mat quarter_white(extras_side, extras_side, CV_8UC3, cv::Scalar::all(0));
    quarter_white.colRange(0, extras_side / 4) = cv::Scalar::all(255);
    const ExtraBytes dominant = dominant_colours(quarter_white);
    for (int slot = 0; slot < 16; ++slot) BOOST_TEST(dominant[3 * slot] == (slot < 12 ? 0 : 100));
}

BOOST_AUTO_TEST_CASE(each_optional_descriptor_puts_a_copy_nearer_than_another_picture) {
    const AnalysisOptions options{.extras = {"colour_layout", "edge_histogram", "cedd", "gabor",
                                             "dominant_colours", "wavelet", "visual_concepts"}};
    const auto extras = [&](const std::string& bytes) {
        return describe_example(bytes, {}, options).whole.extras;
    };
    const cv::Mat pixels = blotches({300, 300}, 4);
    const auto original = extras(encoded(pixels)), copy = extras(encoded(pixels, ".jpg")),
               other = extras(encoded(stripes(300, 20, true)));
    for (const std::string& name : options.extras) {
        BOOST_TEST(5 * extra_distance(original.at(name), copy.at(name)) <
                       extra_distance(original.at(name), other.at(name)),
                   name);
    }
    CHECK_REFUSED(describe_example(encoded(pixels), {}, {.extras = {"sift"}}), "'sift'");
}

BOOST_AUTO_TEST_SUITE_END()
