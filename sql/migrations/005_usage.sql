-- What was asked of hosted models, by the owner's day.
create table model_usage (
    day date not null,
    model text not null,
    requests bigint not null,
    failures bigint not null,
    input_tokens bigint not null,
    output_tokens bigint not null,
    primary key (day, model)
);
