"""The names of panel types and modalities, in the order of fovea/analysis.h."""

TYPES_OF_MODALITY = {
    "ct": ["ct"],
    "mr": ["mr"],
    "radiograph": ["radiograph"],
    "ultrasound": ["ultrasound"],
    "angiography": ["angiography"],
    "nuclear": ["nuclear"],
    "photomicrograph": ["light_micrograph", "fluorescence", "electron_micrograph"],
    "photograph": ["photograph"],
    "diagram": (
        "gel bar_chart line_chart scatter_plot box_plot heat_map survival_curve forest_plot flow_cytometry "
        "pie_chart trace flowchart schematic tree sequence molecule chemical_structure map table other"
    ).split(),
}
PANEL_TYPES = [name for names in TYPES_OF_MODALITY.values() for name in names]
SCAN_TYPES = PANEL_TYPES[:6]
