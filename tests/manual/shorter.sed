# The manual's long measurements, cut to what shows that they still run.
/^fovea train/ s/$/ --effort 0.02/
/^bench\/run/ s/ work/ work analysis rerank process remote/
/^bench\/limits/ s/fovea/fovea query/
/^bench\/kills/ s/ 100 / 3 /
/^bench\/damage/ s/ 6000 / 20 /
/^bench\/http_load/ s/ 300$/ 2/
/^bench_learn_weights/ s/ 60 / 3 /
/^bench_words/ s/ 3$/ 100/
/^bench\/pdf/ s/2~2p/2~16p/
