create function record_usage(
    p_day date, p_model text, p_failures integer, p_input_tokens bigint, p_output_tokens bigint
) returns void language sql as $$
    insert into model_usage as u values (p_day, p_model, 1, p_failures, p_input_tokens, p_output_tokens)
    on conflict (day, model) do update set
        requests = u.requests + 1,
        failures = u.failures + excluded.failures,
        input_tokens = u.input_tokens + excluded.input_tokens,
        output_tokens = u.output_tokens + excluded.output_tokens
$$;

create function usage_since(p_day date) returns jsonb language sql stable as $$
    select coalesce(jsonb_agg(u order by u.day, u.model), '[]') from model_usage u where u.day >= p_day
$$;
