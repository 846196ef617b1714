-- For other programs: the thoughts nearest to a vector made by this brain's embedder.
drop function if exists public.query_thoughts(vector, integer);
create function public.query_thoughts(query_embedding vector, match_count integer default 10)
returns table (
    id public.thoughts.id%type, seq_id bigint, content text, metadata jsonb,
    created_at timestamptz, updated_at timestamptz, similarity double precision
) language plpgsql set search_path from current as $$
#variable_conflict use_column
declare
    model_name text := current_model();
    target halfvec := l2_normalize(query_embedding)::halfvec;
    dimensions integer := dimensions_of(model_name);
    nearest bigint[];
begin
    if dimensions <> vector_dims(target) then
        raise exception 'This brain''s vectors come from % and have % dimensions, not %.',
            model_name, dimensions, vector_dims(target) using errcode = 'invalid_parameter_value';
    end if;
    nearest := nearest_thoughts(model_name, target, 'true', greatest(match_count * 2, 40));
    return query
    select t.id, t.seq_id::bigint, t.content::text, t.metadata::jsonb, t.created_at::timestamptz,
           t.updated_at::timestamptz, p.similarity
    from thoughts t, lateral (
        select max(1 - (embedding <=> target)) as similarity from passages where seq_id = t.seq_id and model = model_name
    ) p
    where t.seq_id = any (nearest) order by p.similarity desc, t.seq_id desc limit match_count;
end $$;

-- A program that goes on writing vectors into an adopted table has them kept, like those that were there before.
create function keep_adopted_vector() returns trigger language plpgsql security definer set search_path from current as $$
begin
    if current_model() = 'openai/text-embedding-3-small' and vector_dims(new.embedding) = 1536 and vector_norm(new.embedding) > 0 then
        delete from passages where seq_id = new.seq_id and model = current_model();
        insert into passages values (new.seq_id, current_model(), 0, l2_normalize(new.embedding)::halfvec);
        delete from unindexed where seq_id = new.seq_id and lacks = 'vectors';
    end if;
    return null;
end $$;

do $$ begin
    if exists (
        select from pg_attribute where attrelid = 'thoughts'::regclass and attname = 'embedding' and atttypid = 'vector'::regtype
    ) then
        -- Triggers fire in name order, and this one must follow third_brain_unindexed.
        create trigger third_brain_vector after insert or update of embedding on thoughts
            for each row when (new.embedding is not null) execute function keep_adopted_vector();
    end if;
end $$;
