#include "readers/folder_reading.h"

#include <algorithm>

#include "fovea/error.h"
#include "readers/reader.h"
#include "readers/web_dataset.h"

namespace fovea::readers {
namespace {

std::string kind_name(const fs::path& file) {
    const std::string extension = content_extension(file);
    return extension.size() > 1 ? extension.substr(1) : "no extension";
}

/// False if the file is of another format.
bool read_or_refuse(const Reader& reader, const Document& document, FigureOutlet& outlet) {
    try {
        return reader.read(document, outlet);
    } catch (const Error& error) {
        outlet.refuse(document, 0, error.what());
        return true;
    }
}

}  // namespace

void survey_documents(FileTree& tree, const std::vector<fs::path>& files, const Input& input,
                      Survey& survey) {
    for (const fs::path& file : files) {
        try {
            const Document document{tree, file, input};
            const Reader* reader = document.is_named() ? &reader_for_named(document) : reader_for(document);
            if (reader != nullptr && reader->survey != nullptr) reader->survey(document, survey);
        } catch (const Error&) {
            continue;
        }
    }
}

std::vector<fs::path> read_documents(FileTree& tree, const std::vector<fs::path>& files, const Input& input,
                                     FigureOutlet& outlet) {
    std::vector<const Reader*> readers;
    readers.reserve(files.size());
    for (const fs::path& file : files) readers.push_back(reader_for(Document{tree, file, input}));
    std::vector<fs::path> unknown, last;
    for (const Reader::Turn turn : {Reader::Turn::first, Reader::Turn::usual, Reader::Turn::last}) {
        for (size_t i = 0; i < files.size(); ++i) {
            const fs::path& file = files[i];
            const Reader* reader = readers[i];
            if (is_image(file) || (reader != nullptr ? reader->turn : Reader::Turn::usual) != turn ||
                outlet.described.is_supplement(file))
                continue;
            if (turn == Reader::Turn::last)
                last.push_back(file);
            else if (reader == nullptr || !read_or_refuse(*reader, {tree, file, input}, outlet))
                unknown.push_back(file);
        }
    }
    read_samples(tree, files, input, outlet);
    for (const fs::path& file : unknown) {
        if (!outlet.described.is_supplement(file)) outlet.pass_over(kind_name(file));
    }
    return last;
}

void read_last_documents(FileTree& tree, std::vector<fs::path> files, const Input& input,
                         FigureOutlet& outlet) {
    // Which article a PDF holds is known only once it is read, so the newest versions come first.
    std::ranges::stable_sort(files, std::greater(),
                             [](const fs::path& file) { return version_in_name(file, "", true); });
    for (const fs::path& file : files) {
        const Document document{tree, file, input};
        const Reader* reader = reader_for(document);
        if (outlet.described.is_supplement(file)) continue;
        if (!document.is_named() && outlet.described.is_inside_article(file, input.path) &&
            !tree.is_within(file, input.path))
            outlet.refuse_only(document.origin(), link_leaves_article);
        else if (reader == nullptr || !read_or_refuse(*reader, document, outlet))
            outlet.pass_over(kind_name(file));
    }
}

void read_loose_images(FileTree& tree, const std::vector<fs::path>& files, const Input& input,
                       FigureOutlet& outlet) {
    const DescribedFiles& described = outlet.described;
    for (const fs::path& file : files) {
        if (!is_image(file) || described.is_articles(file.parent_path()) || described.is_supplement(file))
            continue;
        const Document image{tree, file, input};
        if (described.has_records_images(file.parent_path())) {
            if (!described.is_records_image(file)) outlet.pass_over(kind_name(file));
        } else if (described.is_inside_article(file, input.path) && !tree.is_within(file, input.path)) {
            outlet.refuse_only(image.origin(), link_leaves_article);
        } else {
            outlet.add_loose_image(image);
        }
    }
}

}  // namespace fovea::readers
