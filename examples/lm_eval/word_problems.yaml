task: word_problems
dataset_path: json
dataset_kwargs:
  data_files:
    test: examples/lm_eval/questions.jsonl
test_split: test
output_type: generate_until
doc_to_text: "Question: {{question}}\nAnswer:"
doc_to_target: answer
generation_kwargs:
  until: ["Question:"]
process_results: !function answermatch.integrations.lm_eval.process_results
metric_list:
  - metric: answermatch
    aggregation: mean
    higher_is_better: true
