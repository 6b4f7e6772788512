mood.outputSchema = "mood:chararray";
function mood(range) {
    return range > 5 ? "wild" : "calm";
}
