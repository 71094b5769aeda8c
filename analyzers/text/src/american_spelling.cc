#include "american_spelling.h"

#include <string_view>

namespace fovea {
namespace {

struct Respelling {
    std::string_view from, to;
};

constexpr Respelling anywhere[] = {
    {"haem", "hem"},        {"aemi", "emi"},         {"oedem", "edem"},        {"oesoph", "esoph"},
    {"oestr", "estr"},      {"paed", "ped"},         {"caec", "cec"},          {"coeli", "celi"},
    {"faec", "fec"},        {"foet", "fet"},         {"gynaec", "gynec"},      {"aesth", "esth"},
    {"aetio", "etio"},      {"rhoea", "rhea"},       {"pnoea", "pnea"},        {"amoeb", "ameb"},
    {"naev", "nev"},        {"caesar", "cesar"},     {"ocoele", "ocele"},      {"taeni", "teni"},
    {"tumour", "tumor"},    {"colour", "color"},     {"haviour", "havior"},    {"labour", "labor"},
    {"humour", "humor"},    {"ighbour", "ighbor"},   {"odour", "odor"},        {"vapour", "vapor"},
    {"favour", "favor"},    {"sulph", "sulf"},       {"leuco", "leuko"},       {"oeuvre", "euver"},
    {"goitre", "goiter"},   {"centred", "centered"}, {"centre", "center"},     {"fibre", "fiber"},
    {"metre", "meter"},     {"litre", "liter"},      {"titre", "titer"},       {"calibre", "caliber"},
    {"isation", "ization"}, {"ageing", "aging"},     {"artefact", "artifact"}, {"aluminium", "aluminum"}};

constexpr Respelling endings[] = {
    {"lised", "lized"},     {"nised", "nized"},      {"terised", "terized"}, {"larised", "larized"},
    {"mised", "mized"},     {"tised", "tized"},      {"lising", "lizing"},   {"nising", "nizing"},
    {"tising", "tizing"},   {"lise", "lize"},        {"nise", "nize"},       {"terise", "terize"},
    {"alysed", "alyzed"},   {"alyse", "alyze"},      {"grey", "gray"},       {"stases", "stasis"},
    {"enoses", "enosis"},   {"omoses", "omosis"},    {"boses", "bosis"},     {"theses", "thesis"},
    {"physes", "physis"},   {"testes", "testis"},    {"omata", "oma"},       {"ulae", "ula"},
    {"llae", "lla"},        {"brae", "bra"},         {"ssae", "ssa"},        {"iculi", "iculus"},
    {"culi", "culus"},      {"thrombi", "thrombus"}, {"emboli", "embolus"},  {"bronchi", "bronchus"},
    {"nuclei", "nucleus"},  {"menisci", "meniscus"}, {"teeth", "tooth"},     {"apices", "apex"},
    {"cortices", "cortex"}, {"varices", "varix"},    {"sinuses", "sinus"},   {"viruses", "virus"},
    {"fetuses", "fetus"}};

}  // namespace

std::string american_spelling(std::string word) {
    if (word.size() < 4) return word;
    for (const auto& [from, to] : anywhere) {
        if (const size_t at = word.find(from); at != std::string::npos) word.replace(at, from.size(), to);
    }
    for (const auto& [from, to] : endings) {
        if (word.ends_with(from)) return word.replace(word.size() - from.size(), from.size(), to);
    }
    return word;
}

}  // namespace fovea
