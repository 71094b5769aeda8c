#include "fovea/error.h"
#include "readers/archive_tree.h"
#include "readers/folder_reading.h"
#include "readers/reader.h"

namespace fovea::readers {
namespace {

void survey_archive(const Document& document, Survey& survey) {
    if (document.on_disk() != document.path) return;
    ArchiveTree archive(document.path);
    survey_documents(archive, archive.files(), document.input, survey);
}

bool read_archive(const Document& document, FigureOutlet& outlet) {
    if (document.on_disk() != document.path)
        throw Error("an archive within an archive is not read; unpack the outer one");
    const size_t before = outlet.count();
    ArchiveTree archive(document.path);
    read_last_documents(archive, read_documents(archive, archive.files(), document.input, outlet),
                        document.input, outlet);
    // The document that describes the last images may be in the part that is missing.
    if (archive.is_cut_short() && !archive.files().empty())
        outlet.described.add_article_folder(archive.files().back().parent_path());
    read_loose_images(archive, archive.files(), document.input, outlet);
    outlet.release();
    if (archive.is_cut_short()) throw Error("the archive is cut short: it has no end mark");
    if (outlet.count() > before) return true;
    // Many programs save their own data as a zip.
    if (!document.is_named() && !is_archive(document.path)) return false;
    throw Error(nothing_found);
}

}  // namespace

extern const Reader archive_reader{.extensions = archive_extensions,
                                   .read = read_archive,
                                   .survey = survey_archive,
                                   .recognises = holds_archive};

}  // namespace fovea::readers
