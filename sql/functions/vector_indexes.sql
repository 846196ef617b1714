-- Each model has an HNSW index of its own, partial on its name and dimension. Without one, search is exact and slower.
create function vector_index_name(model text) returns text language sql immutable as $$
    select 'passages_hnsw_' || left(fingerprint(model), 16)
$$;

-- False under a statement timeout, such as Supabase's, which a large build would not survive.
create function can_build_at_leisure() returns boolean language sql stable as $$
    select current_setting('statement_timeout') = '0'
$$;

create function index_vectors(p_model text, p_only_if_quick boolean default false)
returns void language plpgsql security definer set search_path from current as $$
declare
    dimensions integer;
    is_small boolean;
    build text;
begin
    if to_regclass(vector_index_name(p_model)) is not null then
        return;
    end if;
    select min(vector_dims(embedding)), count(*) <= 2000 into dimensions, is_small
    from (select embedding from passages where model = p_model limit 2001) sample;
    if dimensions <= 4000 and (is_small or (can_build_at_leisure() and not p_only_if_quick)) then
        execute 'lock table passages in share row exclusive mode' || case when p_only_if_quick then ' nowait' else '' end;
        build := format(
            'create index if not exists %1$I on passages using hnsw ((embedding::halfvec(%2$s)) halfvec_ip_ops)
             where model = %3$L and vector_dims(embedding) = %2$s',
            vector_index_name(p_model), dimensions, p_model
        );
        begin
            execute build;
        exception when disk_full then  -- a parallel build needs more shared memory than a container has
            set local max_parallel_maintenance_workers = 0;
            execute build;
        end;
    end if;
exception when lock_not_available then
    null;  -- a later write builds it
end $$;

-- Building afterwards costs about a fifth of inserting one by one, for each vector old or new.
create function drop_vector_index_if_it_pays(p_model text, p_coming bigint)
returns void language plpgsql security definer set search_path from current as $$
begin
    if can_build_at_leisure() and p_coming * 4 > (select count(*) from passages where model = p_model) then
        execute format('drop index if exists %I', vector_index_name(p_model));
    end if;
end $$;

create function update_search_statistics() returns void language plpgsql security definer set search_path from current as $$
begin
    analyze (skip_locked) labels, keywords, postings, unindexed, passages (seq_id, model);
end $$;

select index_vectors(current_model()) where current_model() is not null;
