#include "example_collection.h"

#include <fmt/format.h>

#include <map>
#include <opencv2/imgproc.hpp>

#include "decode/decode_image.h"
#include "fovea/bytes.h"
#include "fovea/figure.h"
#include "phantoms.h"
#include "pointers/pointer_shapes.h"
#include "pointers/stencil.h"

namespace fovea {
namespace {

using enum Finding;

/// One made-up article, and the topic that asks for its finding.
struct Article {
    const char *name, *title, *date, *mesh, *topic;
};

// In the order of Finding.
constexpr std::array<Article, 7> articles{{
    {"liver", "Focal liver lesions on contrast-enhanced CT", "2021-03-09", "Liver Neoplasms", "liver lesion"},
    {"aorta", "Abdominal aortic aneurysm before repair", "2022-06-14", "Aortic Aneurysm, Abdominal",
     "aortic aneurysm"},
    {"kidney", "Simple renal cysts as incidental findings", "2019-11-02", "Kidney Diseases, Cystic",
     "renal cyst"},
    {"brain", "Ring-enhancing brain tumours on MRI", "2023-01-25", "Brain Neoplasms", "brain tumour"},
    {"lung", "The solitary pulmonary nodule on chest radiographs", "2020-08-17", "Solitary Pulmonary Nodule",
     "lung nodule"},
    {"gallbladder", "Ultrasound of gallstones", "2024-04-30", "Gallstones", "gallstone"},
    {"granuloma", "Granulomas in biopsy sections", "2018-09-12", "Granuloma", "granuloma"},
}};

enum Shown { absent, unmarked, arrow, block_arrow, two_arrows, arrowhead, asterisk, before_and_after };

struct Entry {
    Finding finding;
    Shown shown;
    const char* caption;
    cv::Scalar colour = cv::Scalar::all(255);
};

std::vector<Entry> entries() {
    const cv::Scalar black = cv::Scalar::all(0), yellow(40, 230, 255), red(30, 30, 235);
    return {
        {liver_lesion, arrow, "axial CT of the abdomen shows a hypodense lesion in the liver (white arrow)."},
        {liver_lesion, block_arrow,
         "portal-phase CT shows a liver metastasis (yellow arrow), a rounded lesion of the right lobe.",
         yellow},
        {liver_lesion, arrowhead, "contrast-enhanced CT shows a solitary hepatic lesion (arrowhead)."},
        {liver_lesion, unmarked, "CT of the abdomen with a low-attenuation liver lesion."},
        {liver_lesion, absent, "CT of a normal liver, with no focal lesion."},
        {liver_lesion, before_and_after,
         "CT of the liver. (A) A lesion (arrow) before treatment. (B) Normal liver one year later."},
        {aortic_aneurysm, arrow,
         "CT angiogram shows an abdominal aortic aneurysm (arrow) lined by mural thrombus."},
        {aortic_aneurysm, block_arrow,
         "axial CT. The red arrow indicates an infrarenal aortic aneurysm. The liver is normal.", red},
        {aortic_aneurysm, asterisk, "CT shows the patent lumen of an aortic aneurysm (asterisk).", black},
        {aortic_aneurysm, absent, "CT shows an aorta of normal calibre, without aneurysm."},
        {renal_cyst, arrow,
         "CT shows a simple renal cyst (arrow) in the left kidney. The liver has no lesion."},
        {renal_cyst, asterisk, "CT shows a cyst of the left kidney (asterisk), a benign renal lesion."},
        {brain_tumour, arrow,
         "axial T1-weighted MRI shows a ring-enhancing brain tumour (arrow) with surrounding oedema."},
        {brain_tumour, two_arrows,
         "MRI after gadolinium shows a necrotic glioblastoma (yellow arrows), a malignant brain tumor.",
         yellow},
        {brain_tumour, unmarked,
         "T1-weighted MRI of a ring-enhancing lesion in the left hemisphere of the brain."},
        {brain_tumour, absent, "T1-weighted MRI of a normal brain at the level of the lateral ventricles."},
        {lung_nodule, arrow, "chest radiograph shows a solitary nodule in the right lung (arrow)."},
        {lung_nodule, arrowhead, "frontal chest X-ray shows a pulmonary nodule (white arrowhead)."},
        {lung_nodule, absent, "normal chest radiograph. No lung nodule is seen."},
        {gallstone, arrow, "ultrasound shows an echogenic gallstone (arrow) with an acoustic shadow."},
        {gallstone, arrowhead,
         "sonogram of the gallbladder, below the liver, shows a single gallstone (arrowhead)."},
        {gallstone, absent, "ultrasound of a normal gallbladder with a thin wall."},
        {granuloma, block_arrow,
         "photomicrograph of a liver biopsy shows a granuloma (black arrow). Haematoxylin and eosin stain.",
         black},
        {granuloma, asterisk,
         "H&E section shows a granuloma with central necrosis (asterisk) and a rim of lymphocytes.", black},
    };
}

void draw_pointer(Phantom& phantom, const Entry& entry, float angle) {
    PointerDesign design{PointerKind::arrow, 17, 15, 56, 4};
    if (entry.shown == block_arrow) design = {PointerKind::arrow, 18, 24, 46, 10};
    if (entry.shown == arrowhead) design = {PointerKind::arrowhead, 24, 17, 24, 0, 0.25F};
    if (entry.shown == asterisk) design = {PointerKind::asterisk, 17, 17, 17, 2.6F};
    const float distance = entry.shown == asterisk ? 0 : phantom.radius + 4;
    const PointerShape shape = place_pointer(design, phantom.centre - unit_vector(angle) * distance, angle);
    Stencil stencil(shape.outline, 1, phantom.pixels.size());
    stencil.fill(shape.outline);
    stencil.paint(phantom.pixels, entry.colour);
}

cv::Mat draw_figure(const Entry& entry, Chance& chance) {
    Phantom phantom = draw_phantom(entry.finding, entry.shown != absent, chance);
    if (entry.shown > unmarked) draw_pointer(phantom, entry, phantom.approach);
    if (entry.shown == two_arrows) draw_pointer(phantom, entry, 0);
    if (entry.shown != before_and_after) return phantom.pixels;
    cv::Mat after = draw_phantom(entry.finding, false, chance).pixels, both;
    for (const auto& [panel, letter] : {std::pair(phantom.pixels, "A"), {after, "B"}})
        cv::putText(panel, letter, {18, 46}, cv::FONT_HERSHEY_SIMPLEX, 1.2, entry.colour, 3, cv::LINE_AA);
    cv::hconcat(std::vector{phantom.pixels, cv::Mat(after.rows, 12, CV_8UC3, cv::Scalar::all(255)), after},
                both);
    return both;
}

Figure record_of(const Entry& entry, int number) {
    const Article& article = articles.at(size_t(entry.finding));
    Figure figure{.id = fmt::format("{}-{}", article.name, number)};
    figure.image = fmt::format("images/{}.jpg", figure.id);
    figure.label = fmt::format("Figure {}", number);
    figure.caption = fmt::format("Synthetic {}", entry.caption);
    figure.title = fmt::format("{}: a synthetic example", article.title);
    figure.mentions = {entry.shown == absent
                           ? fmt::format("A control is shown for comparison ({}).", figure.label)
                           : fmt::format("The {} is well defined ({}).", article.topic, figure.label)};
    figure.mesh = {article.mesh};
    figure.article = fmt::format("synthetic-{}", article.name);
    figure.journal = "Synthetic Imaging Examples";
    figure.license = "CC0";
    figure.date = article.date;
    return figure;
}

}  // namespace

int write_example_collection(const std::filesystem::path& folder) {
    constexpr int quality = 92;
    std::map<std::string, std::string> files;
    std::array<int, articles.size()> numbers{};
    int count = 0;
    for (const Entry& entry : entries()) {
        Chance chance(1000 + 7919 * ++count);
        const Figure figure = record_of(entry, ++numbers.at(size_t(entry.finding)));
        files[figure.image] = encode_jpeg(draw_figure(entry, chance), quality);
        files["figures.jsonl"] += figure_to_json(figure) + "\n";
        files["qrels.txt"] +=
            fmt::format("{} 0 {} {}\n", int(entry.finding) + 1, figure.id, int(entry.shown != absent));
    }
    for (size_t i = 0; i < articles.size(); ++i) {
        Chance chance(500 + 7919 * i);
        const auto [pixels, centre, radius, approach] = draw_phantom(Finding(i), true, chance);
        const std::string image = fmt::format("examples/{}.jpg", articles[i].name);
        files[image] = encode_jpeg(pixels, quality);
        files["topics.jsonl"] += fmt::format(
            R"({{"id":"{}","text":"{}","examples":[{{"image":"{}","box":[{:.0f},{:.0f},{:.0f},{:.0f}]}}]}})"
            "\n",
            i + 1, articles[i].topic, image, centre.x - radius, centre.y - radius, centre.x + radius,
            centre.y + radius);
    }
    // Pixels may differ in the last bit between machines, so the records say whose folder this is.
    const auto holds = [&](const std::string& name) { return std::filesystem::exists(folder / name); };
    const bool ours = holds("figures.jsonl") && read_file(folder / "figures.jsonl") == files["figures.jsonl"];
    for (const auto& [name, bytes] : files) {
        if (holds(name) && !(ours && name.ends_with(".jpg")) && read_file(folder / name) != bytes)
            throw Error(
                fmt::format("{} would be overwritten; choose another folder", (folder / name).string()));
    }
    for (const auto& [name, bytes] : files) {
        std::error_code failure;
        std::filesystem::create_directories((folder / name).parent_path(), failure);
        if (failure) throw Error(fmt::format("cannot write in {}: {}", folder.string(), failure.message()));
        write_file(folder / name, bytes);
    }
    return count;
}

}  // namespace fovea
